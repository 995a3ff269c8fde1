// Inline layout: pieces and a width in, lines of text and inline blocks out.
import { translation } from '../../scene/affine.js';
import { Group } from '../../scene/nodes/group.js';
import { rectangle } from '../convert/structure.js';
import type { Laid } from './blocks.js';
import type { Box } from './boxes.js';
import { ownerOf, type Piece, widestWhole } from './pieces.js';
import type { Reach, Typesetter } from './typesetter.js';

export interface Measured extends Piece {
  readonly width: number;
  /** An inline block, laid out. */
  readonly laid?: Laid;
}

/** Widths that were stored by another program are rounded. */
const SLACK = 0.02;
/** Of the font size outside, as browsers have them. */
const RISES: Partial<Record<string, number>> = { super: 1 / 3, sub: -1 / 5 };
const SHARES_BEFORE: Partial<Record<string, number>> = { center: 0.5, right: 1, end: 1 };
const RIGHT_TO_LEFT = /[\p{sc=Hebr}\p{sc=Arab}]/u;
const GRAPHEMES = new Intl.Segmenter();

export function widthOf(line: readonly Measured[]): number {
  return trimmed(line).reduce((sum, { width }) => sum + width, 0);
}

function trimmed(line: readonly Measured[]): Measured[] {
  return line.slice(0, line.findLastIndex(({ hangs, content }) => !hangs && content !== '') + 1);
}

/** Each line takes as many words as fit, and at least one. */
export function breakLines(pieces: readonly Measured[], width: number): Measured[][] {
  const lines: Measured[][] = [[]];
  let used = 0;
  const startLine = (): void => {
    lines.push([]);
    used = 0;
  };
  for (let start = 0, end = 0; end < pieces.length; end++) {
    const { ends } = pieces[end];
    const next = pieces.at(end + 1);
    if (next && (ends === 'never' || (ends === 'may' && (next.hangs || next.content === '')))) continue;
    const word = pieces.slice(start, (start = end + 1));
    if (used > 0 && used + widthOf(word) > width + SLACK) startLine();
    for (const piece of word) {
      lines[lines.length - 1].push(piece);
      used += piece.width;
    }
    if (ends === 'must' && next) startLine();
  }
  return lines;
}

/** Cuts the words that are wider than a line into letters, where their style allows it. */
export function cutToFit(
  pieces: readonly Measured[],
  width: number,
  typesetter: Typesetter,
  isMeasuring = false,
): Measured[] {
  return pieces.flatMap((piece): Measured[] => {
    const { content } = piece;
    if (typeof content !== 'string' || piece.width <= widestWhole(piece, width, isMeasuring) + SLACK) return [piece];
    return Array.from(GRAPHEMES.segment(content), ({ segment }) => {
      return { ...piece, content: segment, ends: 'may', width: typesetter.width(ownerOf(piece).instance, segment) };
    });
  });
}

/** The line's top is at zero. */
export function layOutLine(line: readonly Measured[], width: number, typesetter: Typesetter): Laid {
  const [block] = line[0].owners;
  const { above, below } = reachOf(line, typesetter);
  const [backgrounds, letters] = [new Group(), new Group()];
  const runs = merged(trimmed(line));
  if (runs.length > 1 && runs.some(({ content }) => typeof content === 'string' && RIGHT_TO_LEFT.test(content))) {
    block.instance.drop('a line from right to left cannot be drawn in more than one style');
  }
  let x = Math.max(0, width - widthOf(line)) * (SHARES_BEFORE[block.instance.style.textAlign] ?? 0);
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
    const node = typeof content === 'string' ? typesetter.draw(ownerOf(run).instance, content) : laid?.node;
    const y = above - riseOf(owners) - (laid ? reachOfBlock(laid).above - laid.marginTop : 0);
    if (node) letters.add(new Group([node], { transform: translation(x, y), opacity }));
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
    if (last?.owners === piece.owners && typeof last.content === 'string' && typeof piece.content === 'string') {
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
