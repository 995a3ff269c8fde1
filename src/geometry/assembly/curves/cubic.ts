// The one kind of curve that is flattened and measured. Lines, quadratics and arcs are all put in this form.
import {
  along,
  cross,
  dot,
  either,
  lower,
  minus,
  plus,
  Point,
  pointAt,
  same,
  sortsAfter,
  squared,
  taxicab,
  times,
  upper,
} from '../points';
import { Pen } from './pen';

/** A cubic Bézier. Setting it gives mirrored results, bit for bit, on mirrored input. */
@unmanaged
export class Cubic {
  p0: Point;
  p1: Point;
  p2: Point;
  p3: Point;

  set(p0: Point, p1: Point, p2: Point, p3: Point): void {
    this.p0 = p0;
    this.p1 = p1;
    this.p2 = p2;
    this.p3 = p3;
  }

  setLine(from: Point, to: Point): void {
    this.set(from, from, to, to);
  }

  /** Reads three points. */
  readQuad(points: usize): void {
    const from = pointAt(points, 0),
      control = pointAt(points, 1),
      to = pointAt(points, 2);
    this.set(from, along(from, minus(control, from), 2.0 / 3), along(to, minus(control, to), 2.0 / 3), to);
  }

  /** Reads four points. */
  read(points: usize): void {
    this.set(pointAt(points, 0), pointAt(points, 1), pointAt(points, 2), pointAt(points, 3));
  }

  /** Makes a curve and its reverse the same, by reversing one of them. Says whether that was this one. */
  putInOrder(): bool {
    const p0 = this.p0,
      p1 = this.p1,
      p2 = this.p2,
      p3 = this.p3;
    const backwards = same(p0, p3) ? sortsAfter(p1, p2) : sortsAfter(p0, p3);
    this.set(
      either(backwards, p3, p0),
      either(backwards, p2, p1),
      either(backwards, p1, p2),
      either(backwards, p0, p3),
    );
    return backwards;
  }

  /** The corners of the box around the control points. */
  get min(): Point {
    return lower(lower(this.p0, this.p1), lower(this.p2, this.p3));
  }

  get max(): Point {
    return upper(upper(this.p0, this.p1), upper(this.p2, this.p3));
  }

  /** Whether it has the form that `setLine` gives. */
  get isLine(): bool {
    return same(this.p0, this.p1) && same(this.p2, this.p3);
  }

  /** The control polygon's length along the axes: at least the curve's length, and zero only for a point. */
  get size(): f64 {
    const ends = plus(f64x2.abs(minus(this.p1, this.p0)), f64x2.abs(minus(this.p3, this.p2)));
    return taxicab(plus(ends, f64x2.abs(minus(this.p2, this.p1))));
  }

  /** The second differences: a sixth of the second derivative at each end. */
  get firstBend(): Point {
    return minus(plus(this.p0, this.p2), plus(this.p1, this.p1));
  }

  get lastBend(): Point {
    return minus(plus(this.p1, this.p3), plus(this.p2, this.p2));
  }

  /** A quick test that may say no needlessly. It is exact for an even arch, and for an even S. */
  isWithinOfChord(distance: f64): bool {
    const chord = minus(this.p3, this.p0),
      first = minus(this.p1, this.p0),
      second = minus(this.p2, this.p0);
    const chordSquared = squared(chord);
    const side1 = cross(chord, first),
      side2 = cross(chord, second);
    const across = 0.375 * abs(side1 + side2) + 0.1444 * abs(side1 - side2);
    if (!(across * across < distance * distance * chordSquared)) return false;
    const ahead1 = dot(chord, first),
      ahead2 = dot(chord, second);
    return min(ahead1, ahead2) >= 0 && max(ahead1, ahead2) <= chordSquared;
  }

  /** Puts the pen at the start, facing the first control point that lies elsewhere. */
  placeAtStart(pen: Pen): void {
    const from = (pen.at = this.p0);
    pen.aim(minus(!same(this.p1, from) ? this.p1 : !same(this.p2, from) ? this.p2 : this.p3, from));
  }

  placeAtEnd(pen: Pen): void {
    const to = (pen.at = this.p3);
    pen.aim(minus(to, !same(this.p2, to) ? this.p2 : !same(this.p1, to) ? this.p1 : this.p0));
  }

  /** Puts the pen at parameter `t`. At a cusp it keeps the tangent that it had. */
  place(t: f64, pen: Pen): void {
    const from = this.p0,
      u = 1 - t;
    const inner = along(times(minus(this.p1, from), 3 * u * u * t), minus(this.p2, from), 3 * u * t * t);
    pen.at = plus(from, along(inner, minus(this.p3, from), t * t * t));
    pen.aim(this.velocity(t));
  }

  velocity(t: f64): Point {
    const u = 1 - t;
    const early = along(times(minus(this.p1, this.p0), 3 * u * u), minus(this.p2, this.p1), 6 * u * t);
    return along(early, minus(this.p3, this.p2), 3 * t * t);
  }
}

/** The piece of a path that is in hand. */
export const piece = changetype<Cubic>(memory.data(offsetof<Cubic>(), 16));
