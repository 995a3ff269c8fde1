// What shapes are filled and stroked with. These are plain values: to change one, give the shape a new one.
import type { Affine, Point } from './affine.js';
import type { Rect } from './bounds.js';
import type { SceneNode } from './nodes/node.js';

/** sRGB and straight alpha, each from 0 to 1. */
export type Colour = readonly [red: number, green: number, blue: number, alpha: number];

export const BLACK: Colour = [0, 0, 0, 1];
export const TRANSPARENT: Colour = [0, 0, 0, 0];

export interface ColourStop {
  /** From 0 to 1, and not less than the previous stop's. */
  readonly offset: number;
  readonly colour: Colour;
}

export interface Circle extends Point {
  readonly radius: number;
}

interface Ramp {
  /** Gradients that have the same array share one ramp on the device. */
  readonly stops: readonly ColourStop[];
  readonly spread?: 'pad' | 'repeat' | 'reflect';
  /** From the gradient's coordinates to the shape's. */
  readonly transform?: Affine;
}

export interface LinearGradient extends Ramp {
  readonly kind: 'linear';
  readonly from: Point;
  readonly to: Point;
}

/** Runs from one circle to another, as a canvas's does. */
export interface RadialGradient extends Ramp {
  readonly kind: 'radial';
  readonly from: Circle;
  readonly to: Circle;
}

export type Gradient = LinearGradient | RadialGradient;

/** Repeats the part of `content` that lies in `tile`. */
export interface Pattern {
  readonly kind: 'pattern';
  readonly content: SceneNode;
  readonly tile: Rect;
  /** From the pattern's coordinates to the shape's. */
  readonly transform?: Affine;
}

export type Paint = Colour | Gradient | Pattern;

export function isColour(paint: Paint): paint is Colour {
  return Array.isArray(paint);
}

/** For callers without types, whose `[1, 0, 0]` would otherwise draw nothing. */
export function requirePaint(paint: Paint | undefined): void {
  if (paint && (isColour(paint) ? (paint.length as number) === 4 : Boolean(paint.kind))) return;
  throw new TypeError(
    `a paint must be [red, green, blue, alpha], a gradient or a pattern, not ${JSON.stringify(paint)}`,
  );
}

export interface Fill {
  readonly paint: Paint;
  readonly opacity?: number;
  readonly rule?: 'nonzero' | 'evenodd';
}

/** The defaults are SVG's. */
export interface Stroke {
  readonly paint: Paint;
  readonly opacity?: number;
  readonly width?: number;
  readonly cap?: 'butt' | 'round' | 'square';
  readonly join?: 'miter' | 'miter-clip' | 'round' | 'bevel';
  readonly miterLimit?: number;
  /** The lengths of dashes and gaps in turn. An odd number of them is repeated. */
  readonly dashes?: readonly number[];
  readonly dashOffset?: number;
}
