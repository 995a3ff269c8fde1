import { both, lengthOf, Point } from '../points';

/** A point on a path, and the unit tangent there. A stroke's pen lies across the tangent. The host sees a `PenRecord`. */
@unmanaged
export class Pen {
  at: Point;
  tangent: Point;

  set(at: Point, tangent: Point): void {
    this.at = at;
    this.tangent = tangent;
  }

  copy(pen: Pen): void {
    this.set(pen.at, pen.tangent);
  }

  /** Turns to face along a vector. A zero vector leaves the tangent as it was, and gives false. */
  aim(direction: Point): bool {
    const length = lengthOf(direction);
    if (length == 0) return false;
    this.tangent = f64x2.div(direction, both(length));
    return true;
  }
}

/** At the two ends of the curve being stroked. */
export const startPen = changetype<Pen>(memory.data(offsetof<Pen>(), 16));
export const endPen = changetype<Pen>(memory.data(offsetof<Pen>(), 16));
