// Arithmetic on points and directions. Each is one vector, with x and y as doubles.

export type Point = v128;

export const POINT_BYTES: usize = 16;

export function point(x: f64, y: f64): Point {
  return f64x2.replace_lane(f64x2.splat(x), 1, y);
}

export function both(value: f64): Point {
  return f64x2.splat(value);
}

/** Element `index` of an array of points. */
export function pointAt(points: usize, index: usize): Point {
  return v128.load(points + index * POINT_BYTES);
}

export function xOf(a: Point): f64 {
  return f64x2.extract_lane(a, 0);
}

export function yOf(a: Point): f64 {
  return f64x2.extract_lane(a, 1);
}

export function swapped(a: Point): Point {
  return v128.shuffle<u64>(a, a, 1, 0);
}

/** As floats, in the first two of four lanes. */
export function toFloats(a: Point): v128 {
  return f32x4.demote_f64x2_zero(a);
}

/** Reads x and y as floats. */
export function loadFloats(address: usize): Point {
  return f64x2.promote_low_f32x4(v128.load64_zero(address));
}

export function storeFloats(address: usize, a: Point): void {
  store<f64>(address, xOf(toFloats(a)));
}

export function plus(a: Point, b: Point): Point {
  return f64x2.add(a, b);
}

export function minus(a: Point, b: Point): Point {
  return f64x2.sub(a, b);
}

export function negated(a: Point): Point {
  return f64x2.neg(a);
}

export function times(a: Point, factor: f64): Point {
  return f64x2.mul(a, both(factor));
}

/** `from`, moved by `factor` times `step`. */
export function along(from: Point, step: Point, factor: f64): Point {
  return plus(from, times(step, factor));
}

export function midway(a: Point, b: Point): Point {
  return times(plus(a, b), 0.5);
}

/** Turned clockwise by a quarter. */
export function rightOf(a: Point): Point {
  return f64x2.mul(swapped(a), f64x2(1, -1));
}

/** Turned anticlockwise by an angle. */
export function turned(a: Point, cos: f64, sin: f64): Point {
  return minus(times(a, cos), times(rightOf(a), sin));
}

export function dot(a: Point, b: Point): f64 {
  const products = f64x2.mul(a, b);
  return xOf(products) + yOf(products);
}

/** Positive if `b` points to the left of `a`. */
export function cross(a: Point, b: Point): f64 {
  const products = f64x2.mul(a, swapped(b));
  return xOf(products) - yOf(products);
}

export function squared(a: Point): f64 {
  return dot(a, a);
}

export function lengthOf(a: Point): f64 {
  return sqrt(squared(a));
}

export function normalised(a: Point): Point {
  return f64x2.div(a, both(lengthOf(a)));
}

/** The length along the axes: never less than the true one, and cheaper. */
export function taxicab(a: Point): f64 {
  const sizes = f64x2.abs(a);
  return xOf(sizes) + yOf(sizes);
}

export function same(a: Point, b: Point): bool {
  return !v128.any_true(f64x2.ne(a, b));
}

/** Whether `a` sorts after `b`, by x and then by y. */
export function sortsAfter(a: Point, b: Point): bool {
  return (i32(xOf(a) > xOf(b)) | (i32(xOf(a) == xOf(b)) & i32(yOf(a) > yOf(b)))) != 0;
}

/** A choice that takes no branch, for a condition that cannot be guessed. */
export function either(condition: bool, ifTrue: Point, ifFalse: Point): Point {
  return v128.bitselect(ifTrue, ifFalse, i32x4.splat(-i32(condition)));
}

/** The lesser of each coordinate. A NaN in `b` is ignored, here and in `upper`. */
export function lower(a: Point, b: Point): Point {
  return f64x2.pmin(a, b);
}

export function upper(a: Point, b: Point): Point {
  return f64x2.pmax(a, b);
}

/** NaN becomes `least`. */
export function clamped(a: Point, least: Point, most: Point): Point {
  return lower(most, upper(least, a));
}

/** Whether either coordinate of `a` exceeds that of `b`. */
export function exceeds(a: Point, b: Point): bool {
  return v128.any_true(f64x2.gt(a, b));
}
