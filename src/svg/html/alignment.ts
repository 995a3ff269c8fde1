// Where a box lies in room that it does not fill: boxes in, the share of the spare room that comes before it out.
import type { Box } from './boxes.js';

const LINE_SHARES: Partial<Record<string, number>> = { left: 0, center: 0.5, right: 1 };
const BLOCK_SHARES: Partial<Record<string, number>> = { '-webkit-left': 0, '-webkit-center': 0.5, '-webkit-right': 1 };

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
export function shareInBlock(box: Box, within: Box | undefined): number {
  const { textAlign = '', isRightToLeft } = within?.inherited ?? {};
  return shareByMargins(box, 'left', 'right') ?? BLOCK_SHARES[textAlign] ?? Number(isRightToLeft ?? false);
}

/** To the left of a line in this block. */
export function shareInLine({ instance: { style }, inherited }: Box): number {
  return LINE_SHARES[style.textAlign] ?? Number((style.textAlign === 'end') !== inherited.isRightToLeft);
}

/** To the left of a flex container's item. Automatic margins take whatever is spare first. */
export function shareInRow(row: Box, spare: number): number {
  const fromStart = shareOf(row.css.get('justify-content'));
  const share = row.inherited.isRightToLeft ? 1 - fromStart : fromStart;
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
