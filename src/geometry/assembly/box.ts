import { both, exceeds, lower, minus, plus, Point, upper } from './points';

/** An axis-aligned rectangle. The host sees it as a `BoxRecord`. */
@unmanaged
export class Box {
  min: Point;
  max: Point;

  set(min: Point, max: Point): void {
    this.min = min;
    this.max = max;
  }

  clear(): void {
    this.set(both(Infinity), both(-Infinity));
  }

  include(at: Point): void {
    this.set(lower(this.min, at), upper(this.max, at));
  }

  addMargin(margin: f64): void {
    this.set(minus(this.min, both(margin)), plus(this.max, both(margin)));
  }

  holds(at: Point): bool {
    return this.contains(at, at);
  }

  contains(min: Point, max: Point): bool {
    return !exceeds(this.min, min) && !exceeds(max, this.max);
  }

  meets(min: Point, max: Point): bool {
    return this.contains(max, min);
  }
}

/** Polygons need be right only within this box, and are clipped to it on request. */
export const view = changetype<Box>(memory.data(offsetof<Box>(), 16));
