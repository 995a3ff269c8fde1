// Upright rectangles as bounds. Undefined holds nothing, while a rectangle without area still holds a line or a point.
import { enclosing } from '../driver/rects.js';
import type { Rect } from '../driver/renderer.js';
import { type Affine, IDENTITY } from './affine.js';

export { covers, intersect } from '../driver/rects.js';
export type { Rect };

export type Size = Pick<Rect, 'width' | 'height'>;

/** Rounding error in a coordinate that is meant to lie on the edge of a pixel. */
const PIXEL_SLACK = 1e-4;
/** More than flattening and plotting can move an edge. */
const STRAY_PX = 0.25;

/** A rectangle with a longer side can lose its near edge to rounding: a plot's stray point at -3e38 leaves no trace of 100. */
const VAST = 2 ** 32;
const ROUNDING = 2 ** -48;
/** Far enough from overflow for any transform. */
const FARTHEST = 1e100;

export function isVast({ width, height }: Size): boolean {
  return width > VAST || height > VAST;
}

/** It still holds all that it would have held without rounding. */
function allowingForRounding(rect: Rect): Rect {
  if (!isVast(rect)) return rect;
  const [[x, right], [y, top]] = [endsOf(rect.x, rect.width), endsOf(rect.y, rect.height)];
  return { x, y, width: right - x, height: top - y };
}

function endsOf(start: number, length: number): number[] {
  const ends = [start - ROUNDING * length, start + length + ROUNDING * length];
  return ends.map((end) => Math.min(Math.max(end, -FARTHEST), FARTHEST));
}

export function atOrigin({ width, height }: Size): Rect {
  return { x: 0, y: 0, width, height };
}

export function hasArea(rect: Rect | undefined): rect is Rect {
  return rect !== undefined && rect.width > 0 && rect.height > 0;
}

/** A `b` that is not finite adds nothing, so that one NaN costs its own node and not all its neighbours. */
export function tightUnion(a: Rect | undefined, b: Rect | undefined): Rect | undefined {
  const counts = b && Number.isFinite(b.x + b.width) && Number.isFinite(b.y + b.height);
  return counts ? enclosing(a, b) : a;
}

/** For bounds that must hold everything. */
export function union(a: Rect | undefined, b: Rect | undefined): Rect | undefined {
  const both = tightUnion(a, b);
  return both && allowingForRounding(both);
}

export function inflate({ x, y, width, height }: Rect, marginX: number, marginY = marginX): Rect {
  return { x: x - marginX, y: y - marginY, width: width + 2 * marginX, height: height + 2 * marginY };
}

/** The bounds of a rectangle after a transform. */
export function transformRect(rect: Rect, transform: Affine): Rect {
  if (transform === IDENTITY) return rect;
  const acrossX = transform[0] * rect.width;
  const acrossY = transform[1] * rect.width;
  const downX = transform[2] * rect.height;
  const downY = transform[3] * rect.height;
  return allowingForRounding({
    x: transform[0] * rect.x + transform[2] * rect.y + transform[4] + Math.min(acrossX, 0) + Math.min(downX, 0),
    y: transform[1] * rect.x + transform[3] * rect.y + transform[5] + Math.min(acrossY, 0) + Math.min(downY, 0),
    width: Math.abs(acrossX) + Math.abs(downX),
    height: Math.abs(acrossY) + Math.abs(downY),
  });
}

/** Whether something within `area` can cover a sample of these pixels. */
export function nears(area: Rect, { x, y, width, height }: Rect): boolean {
  const nearsColumns = area.x < x + width + STRAY_PX && x - STRAY_PX < area.x + area.width;
  return nearsColumns && area.y < y + height + STRAY_PX && y - STRAY_PX < area.y + area.height;
}

export function holds(rect: Rect, x: number, y: number): boolean {
  return x >= rect.x && x <= rect.x + rect.width && y >= rect.y && y <= rect.y + rect.height;
}

/** The whole pixels that a rectangle touches. */
export function roundOut(rect: Rect): Rect {
  const x = Math.floor(rect.x + PIXEL_SLACK);
  const y = Math.floor(rect.y + PIXEL_SLACK);
  const right = Math.ceil(rect.x + rect.width - PIXEL_SLACK);
  const top = Math.ceil(rect.y + rect.height - PIXEL_SLACK);
  return { x, y, width: right - x, height: top - y };
}

/** Takes the unit square to a rectangle. */
export function unitSquareTo({ x, y, width, height }: Rect): Affine {
  return [width, 0, 0, height, x, y];
}
