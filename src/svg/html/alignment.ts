// Where a box lies in room that it does not fill: boxes in, the share of the spare room that comes before it out.
import type { Box } from './boxes.js';

const shareOf = (alignment = ''): number =>
  /center|middle/.test(alignment) ? 0.5 : /end|bottom/.test(alignment) ? 1 : 0;

/** Undefined if neither margin is `auto`. */
function shareByMargins(box: Box | undefined, ...sides: [string, string]): number | undefined {
  const [before, after] = sides.map((side) => Number(box?.css.get(`margin-${side}`) === 'auto'));
  return before + after > 0 ? before / (before + after) : undefined;
}

function itemOf({ content }: Box): Box | undefined {
  return content.find((part): part is Box => typeof part !== 'string' && part.display !== 'inline');
}

/** To the left of a block. */
export function shareInBlock(box: Box): number {
  return shareByMargins(box, 'left', 'right') ?? 0;
}

/** To the left of a flex container's item. Automatic margins take whatever is spare first. */
export function shareInRow(row: Box, spare: number): number {
  const share = shareOf(row.css.get('justify-content'));
  return spare > 0 ? (shareByMargins(itemOf(row), 'left', 'right') ?? share) : share;
}

/** Above a box's content. */
export function shareAbove(box: Box, spare: number): number {
  if (box.display === 'table-cell') return shareOf(box.css.get('vertical-align'));
  if (box.display !== 'flex') return 0;
  const share = shareByMargins(itemOf(box), 'top', 'bottom');
  if (share === undefined) return shareOf(box.css.get('align-items'));
  return spare > 0 ? share : 0;
}

export function isStretched(item: Box, row: Box): boolean {
  const alignment = row.css.get('align-items') ?? 'normal';
  return /^(?:normal|stretch)$/.test(alignment) && shareByMargins(item, 'top', 'bottom') === undefined;
}
