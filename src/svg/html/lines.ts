// Inline layout: the pieces of one line and its width in, its text and inline blocks in their places out.
import { translation } from '../../scene/affine.js';
import { Group } from '../../scene/nodes/group.js';
import { rectangle } from '../convert/structure.js';
import { shareInLine } from './alignment.js';
import type { Laid } from './blocks.js';
import type { Box } from './boxes.js';
import { ownerOf } from './pieces.js';
import { RIGHT_TO_LEFT } from './tags.js';
import type { Reach, Typesetter } from './typesetter.js';
import { type Measured, trimmed, widthOf } from './wrapping.js';

/** Of the font size outside, as browsers have them. */
const RISES: Partial<Record<string, number>> = { super: 1 / 3, sub: -1 / 5 };

/** The line's top is at zero. */
export function layOutLine(line: readonly Measured[], width: number, typesetter: Typesetter): Laid {
  const [block] = line[0].owners;
  const { above, below } = reachOf(line, typesetter);
  const [backgrounds, letters] = [new Group(), new Group()];
  const runs = merged(trimmed(line));
  if (runs.length > 1 && runs.some(({ content }) => typeof content === 'string' && RIGHT_TO_LEFT.test(content))) {
    block.instance.drop('a line from right to left cannot be drawn in more than one style, or with tabs');
  }
  let x = Math.max(0, width - widthOf(line)) * shareInLine(block);
  for (const run of runs) {
    const { owners, content, laid } = run;
    let opacity = 1;
    owners.forEach(({ instance }, depth) => {
      if (depth === 0) return;
      const { backgroundColor, visibility } = instance.style;
      opacity *= instance.style.opacity;
      if (!backgroundColor || visibility !== 'visible') return;
      const reach = typesetter.reaches(instance).letters;
      const y = above - riseOf(owners.slice(0, depth + 1)) - reach.above;
      const area = rectangle({ x, y, width: run.width, height: reach.above + reach.below });
      backgrounds.add(area).fill = { paint: backgroundColor, opacity };
    });
    const { instance, inherited } = ownerOf(run);
    const node =
      typeof content === 'string'
        ? typesetter.draw(instance, content, inherited.isRightToLeft && runs.length === 1)
        : laid?.node;
    const y = above - riseOf(owners) - (laid ? reachOfBlock(laid).above - laid.marginTop : 0);
    if (node && content !== '\t') letters.add(new Group([node], { transform: translation(x, y), opacity }));
    x += run.width;
  }
  return {
    node: new Group([backgrounds, letters]),
    width,
    height: above + below,
    baseline: above,
    marginTop: 0,
    marginBottom: 0,
  };
}

/** Joins the neighbours that are in one element, so that they are shaped and ordered together. */
function merged(line: readonly Measured[]): Measured[] {
  const runs: Measured[] = [];
  for (const piece of line) {
    const last = runs.at(-1);
    const isAtTab = last?.content === '\t' || piece.content === '\t';
    if (
      !isAtTab &&
      last?.owners === piece.owners &&
      typeof last.content === 'string' &&
      typeof piece.content === 'string'
    ) {
      runs[runs.length - 1] = { ...last, content: last.content + piece.content, width: last.width + piece.width };
    } else runs.push(piece);
  }
  return runs;
}

function reachOf(line: readonly Measured[], typesetter: Typesetter): Reach {
  let [above, below] = [-Infinity, -Infinity];
  const include = (reach: Reach, owners: readonly Box[]): void => {
    above = Math.max(above, reach.above + riseOf(owners));
    below = Math.max(below, reach.below - riseOf(owners));
  };
  for (const { owners, laid } of merged(line)) {
    owners.forEach(({ instance }, depth) => include(typesetter.reaches(instance).line, owners.slice(0, depth + 1)));
    if (laid) include(reachOfBlock(laid), owners);
  }
  return { above, below };
}

/** A block without a line stands on its bottom margin. */
function reachOfBlock({ height, marginTop, marginBottom, baseline = height + marginBottom }: Laid): Reach {
  return { above: marginTop + baseline, below: height + marginBottom - baseline };
}

/** Of the innermost box's baseline above the line's. */
function riseOf(owners: readonly Box[]): number {
  return owners
    .slice(1)
    .reduce(
      (rise, { css }, outer) =>
        rise + (RISES[css.get('vertical-align') ?? ''] ?? 0) * owners[outer].instance.style.fontSize,
      0,
    );
}
