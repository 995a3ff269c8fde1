// Where curves turn back along each axis, between their ends. The two axes are worked out side by side.
import { Box } from '../box';
import { along, both, clamped, minus, negated, plus, Point, times } from '../points';
import { arc } from './arc';

export function includeCubic(box: Box, p0: Point, p1: Point, p2: Point, p3: Point): void {
  // The derivative is 3 (a t² + 2 b t + c). This form of its roots stays precise as a or c vanishes.
  const c = minus(p1, p0);
  const b = minus(minus(p2, p1), c);
  const a = along(minus(p3, p0), minus(p2, p1), -3);
  const root = f64x2.sqrt(minus(f64x2.mul(b, b), f64x2.mul(a, c)));
  const q = minus(v128.bitselect(root, negated(root), f64x2.lt(b, both(0))), b);
  box.include(valueAt(f64x2.div(q, a), p0, a, b, c));
  box.include(valueAt(f64x2.div(c, q), p0, a, b, c));
}

/** A root that is missing, or outside the curve, gives the start. */
function valueAt(root: Point, p0: Point, a: Point, b: Point, c: Point): Point {
  const t = clamped(v128.and(root, f64x2.lt(root, both(1))), both(0), both(1));
  const inner = along(f64x2.mul(t, a), b, 3);
  return plus(p0, f64x2.mul(t, along(f64x2.mul(t, inner), c, 3)));
}

/** Takes the solved arc's own `start`, `u` and `v`, or what a transform makes of them. */
export function includeArc(box: Box, start: Point, u: Point, v: Point): void {
  box.include(plus(start, greatestRise(u, v)));
  box.include(minus(start, greatestRise(negated(u), negated(v))));
}

/** The peak of u (cos a - 1) + v sin a if the arc passes it, and otherwise zero. */
function greatestRise(u: Point, v: Point): Point {
  const zero = both(0);
  const endSlope = along(times(v, 1 - 2 * arc.halfSin * arc.halfSin), u, -2 * arc.halfSin * arc.halfCos);
  const rising = f64x2.gt(v, zero),
    falling = f64x2.lt(endSlope, zero);
  // A large arc has the peak unless the rest of its ellipse does.
  const passes = arc.large ? v128.or(rising, falling) : v128.and(rising, falling);
  const radius = f64x2.sqrt(plus(f64x2.mul(u, u), f64x2.mul(v, v)));
  const uncancelled = f64x2.div(f64x2.mul(v, v), plus(radius, u));
  return v128.and(passes, v128.bitselect(uncancelled, minus(radius, u), f64x2.gt(u, zero)));
}
