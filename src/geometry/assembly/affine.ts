import { plus, Point, swapped, xOf, yOf } from './points';

/** The linear part of a transform, for a loop that keeps it in registers. */
export function mapped(step: Point, scales: Point, shears: Point): Point {
  return plus(f64x2.mul(step, scales), f64x2.mul(swapped(step), shears));
}

/** An affine transform. The host sees it as a `MatrixRecord`. */
@unmanaged
export class Affine {
  scales: Point;
  shears: Point;
  origin: Point;

  get determinant(): f64 {
    return xOf(this.scales) * yOf(this.scales) - xOf(this.shears) * yOf(this.shears);
  }

  ofStep(step: Point): Point {
    return mapped(step, this.scales, this.shears);
  }

  ofPoint(at: Point): Point {
    return plus(this.ofStep(at), this.origin);
  }
}

export const matrix = changetype<Affine>(memory.data(offsetof<Affine>(), 16));
