// Arithmetic on rectangles of whole pixels.
import { BLOCK_COLUMNS, STRIP_ROWS } from '../kernels/shared/tiles.js';
import type { Rect } from './renderer.js';

export function moved({ x, y, width, height }: Rect, right: number, up: number): Rect {
  return { x: x + right, y: y + up, width, height };
}

/** Undefined stands for no pixels. */
export function intersect(a: Rect | undefined, b: Rect): Rect | undefined {
  if (a === undefined) return undefined;
  const x = Math.max(a.x, b.x);
  const y = Math.max(a.y, b.y);
  const width = Math.min(a.x + a.width, b.x + b.width) - x;
  const height = Math.min(a.y + a.height, b.y + b.height) - y;
  return width > 0 && height > 0 ? { x, y, width, height } : undefined;
}

export function covers(outer: Rect, inner: Rect): boolean {
  const coversColumns = outer.x <= inner.x && outer.x + outer.width >= inner.x + inner.width;
  return coversColumns && outer.y <= inner.y && outer.y + outer.height >= inner.y + inner.height;
}

/** The smallest rectangle that covers both. */
export function enclosing(a: Rect | undefined, b: Rect): Rect {
  if (a === undefined) return b;
  const x = Math.min(a.x, b.x);
  const y = Math.min(a.y, b.y);
  return {
    x,
    y,
    width: Math.max(a.x + a.width, b.x + b.width) - x,
    height: Math.max(a.y + a.height, b.y + b.height) - y,
  };
}

/** What `hole` leaves of `whole`, as up to four rectangles that do not overlap. */
export function without(whole: Rect, hole: Rect | undefined): Rect[] {
  const cut = intersect(hole, whole);
  if (cut === undefined) return [whole];
  const { x, y, width, height } = whole;
  const cutRight = cut.x + cut.width;
  const cutTop = cut.y + cut.height;
  return [
    { x, y, width, height: cut.y - y },
    { x, y: cut.y, width: cut.x - x, height: cut.height },
    { x: cutRight, y: cut.y, width: x + width - cutRight, height: cut.height },
    { x, y: cutTop, width, height: y + height - cutTop },
  ].filter((part) => part.width > 0 && part.height > 0);
}

/** Grows a rectangle to the edges of the blocks that it touches. */
export function toWholeBlocks({ x, y, width, height }: Rect): Rect {
  const left = x & -BLOCK_COLUMNS;
  const bottom = y & -STRIP_ROWS;
  const right = (x + width + BLOCK_COLUMNS - 1) & -BLOCK_COLUMNS;
  const top = (y + height + STRIP_ROWS - 1) & -STRIP_ROWS;
  return { x: left, y: bottom, width: right - left, height: top - bottom };
}
