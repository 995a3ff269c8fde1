// Paint space: two matrices in; out, where in it each pixel lies, and any linear function of it as one of the pixel.
import { along, cross, dot, plus, point, Point, pointAt, times, xOf, yOf } from '../../geometry/assembly/points';
import { PaintSpace } from './layouts/gradients';

export const PAINT_SPACE = memory.data(offsetof<PaintSpace>(), 16);

/** The way through paint space from one column to the next. */
export function perColumn(): Point {
  return pointAt(PAINT_SPACE, 0);
}

export function perRow(): Point {
  return pointAt(PAINT_SPACE, 1);
}

function combined(xAxis: Point, yAxis: Point, x: f64, y: f64): Point {
  return along(times(xAxis, x), yAxis, y);
}

/** Takes the matrix to the surface, and then the paint's own. Returns whether their product has an inverse. */
export function locatePaint(
  sx: f64,
  shy: f64,
  shx: f64,
  sy: f64,
  tx: f64,
  ty: f64,
  paintSx: f64,
  paintShy: f64,
  paintShx: f64,
  paintSy: f64,
  paintTx: f64,
  paintTy: f64,
): bool {
  const userX = point(sx, shy);
  const userY = point(shx, sy);
  const xAxis = combined(userX, userY, paintSx, paintShy);
  const yAxis = combined(userX, userY, paintShx, paintSy);
  const origin = plus(combined(userX, userY, paintTx, paintTy), point(tx, ty));
  const inverse = 1 / cross(xAxis, yAxis);
  const across = times(point(yOf(yAxis), -yOf(xAxis)), inverse);
  const up = times(point(-xOf(yAxis), xOf(xAxis)), inverse);
  v128.store(PAINT_SPACE, across);
  v128.store(PAINT_SPACE, up, offsetof<PaintSpace>('xPerRow'));
  v128.store(PAINT_SPACE, combined(across, up, 0.5 - xOf(origin), 0.5 - yOf(origin)), offsetof<PaintSpace>('x0'));
  return isFinite(inverse);
}

/** How much a function with that slope in paint space rises in a column, and in a row. */
export function slopeOnSurface(slope: Point): Point {
  return point(dot(slope, perColumn()), dot(slope, perRow()));
}

/** The value of a linear function in column 0 and row 0. */
export function atFirstPixel(slope: Point, constant: f64): f64 {
  return dot(slope, pointAt(PAINT_SPACE, 2)) + constant;
}
