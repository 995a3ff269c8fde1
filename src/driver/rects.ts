// Arithmetic on rectangles of whole pixels.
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
