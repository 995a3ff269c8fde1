import { along, minus, plus, Point, times } from '../points';
import { Cubic } from './cubic';

/** A cubic, less its start point, as ((a t + b) t + c) t. */
@unmanaged
export class Polynomial {
  a: Point;
  b: Point;
  c: Point;

  set(curve: Cubic): void {
    const c = (this.c = times(minus(curve.p1, curve.p0), 3));
    const b = (this.b = minus(times(minus(curve.p2, curve.p1), 3), c));
    this.a = minus(minus(minus(curve.p3, curve.p0), c), b);
  }

  offset(t: f64): Point {
    return times(along(this.c, along(this.b, this.a, t), t), t);
  }

  /** Half of the second derivative. */
  bend(t: f64): Point {
    return along(this.b, this.a, 3 * t);
  }

  velocity(t: f64): Point {
    return along(this.c, plus(this.bend(t), this.b), t);
  }
}

/** The curve being flattened. */
export const curve = changetype<Polynomial>(memory.data(offsetof<Polynomial>(), 16));
