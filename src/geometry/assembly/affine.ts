import { along, plus, Point, times, xOf, yOf } from './points';

/** An affine transform, by where it takes the two axes and the origin. The host sees it as a `MatrixRecord`. */
@unmanaged
export class Affine {
  xAxis: Point;
  yAxis: Point;
  origin: Point;

  ofStep(step: Point): Point {
    return along(times(this.xAxis, xOf(step)), this.yAxis, yOf(step));
  }

  ofPoint(at: Point): Point {
    return plus(this.ofStep(at), this.origin);
  }
}

export const matrix = changetype<Affine>(memory.data(offsetof<Affine>(), 16));
