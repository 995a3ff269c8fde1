// How far a primitive looks and spreads, which bounds the layer that a filter needs.
import type { Point } from '../affine.js';
import { inflate, type Rect } from '../bounds.js';
import type { Primitive } from './primitives.js';

const BLUR_REACH = 3;
const NONE: Point = { x: 0, y: 0 };
const ANY: Point = { x: Infinity, y: Infinity };

const sized = ({ x, y }: Point, factor: number): Point => ({ x: Math.abs(x) * factor, y: Math.abs(y) * factor });

/** How far from a pixel of the result its sources can lie. A distance in pixels may be any number of units. */
export function reachOf(primitive: Primitive): Point {
  switch (primitive.kind) {
    case 'offset':
      return sized(primitive.by, 1);
    case 'blur':
      return primitive.edges === 'wrap' ? ANY : sized(primitive.deviation, BLUR_REACH);
    case 'morphology':
      return sized(primitive.radius, 1);
    case 'displace':
      return sized(primitive.scale, 1 / 2);
    case 'tile':
    case 'convolve':
    case 'lighting':
      return ANY;
    default:
      return NONE;
  }
}

/** Where the result lies, given where its inputs do. One that has no edge of its own covers them, or the `content`. */
export function extentOf(primitive: Primitive, inputs: Rect | undefined, content: Rect | undefined): Rect | undefined {
  const { region } = primitive;
  if (primitive.kind === 'node') return region ?? primitive.node.boundsInParent;
  if (region !== undefined || inputs === undefined) return region ?? content;
  if (primitive.kind === 'offset') return { ...inputs, x: inputs.x + primitive.by.x, y: inputs.y + primitive.by.y };
  const reach = reachOf(primitive);
  return reach === ANY ? inputs : inflate(inputs, reach.x, reach.y);
}
