// Clipping: polygons in, polygons inside the view out, with the same winding number at every point within it.
// Each edge is cut where it crosses the lines of the view's sides, and whatever is outside is pressed flat onto them.
import { mapped, matrix } from './affine';
import { view } from './box';
import { Buffer } from './buffer';
import { add, dots } from './lanes';
import {
  both,
  clamped,
  plus,
  point,
  Point,
  POINT_BYTES,
  pointAt,
  swapped,
  taxicab,
  toFloats,
  xOf,
  yOf,
} from './points';
import { polygons } from './polygons';

/** Splits a double into two halves whose products are exact (Dekker). */
const SPLITTER: f64 = 0x8000001;

export const unclipped = changetype<Buffer>(memory.data(offsetof<Buffer>(), 16));

/**
 * Puts the polygons through `matrix`. Where no term of the sum exceeds `floatLimit`, that is done in floats, as the
 * kernels do it, so that an edge shared with an unclipped path stays watertight.
 */
export function transformPolygons(floatLimit: f64): void {
  const scales = toFloats(matrix.scales),
    shears = toFloats(matrix.shears),
    origin = toFloats(matrix.origin);
  for (let at = polygons.start; at < polygons.end; at += POINT_BYTES) {
    const given = pointAt(at, 0);
    const inFloats = f64x2.promote_low_f32x4(
      add(dots(toFloats(given), toFloats(swapped(given)), scales, shears), origin),
    );
    const terms = plus(
      mapped(f64x2.abs(given), f64x2.abs(matrix.scales), f64x2.abs(matrix.shears)),
      f64x2.abs(matrix.origin),
    );
    const fits = f64x2.le(terms, both(taxicab(given) <= f32.MAX_VALUE ? floatLimit : -1));
    v128.store(at, v128.bitselect(inFloats, matrix.ofPoint(given), fits));
  }
}

/** Points inside the view are untouched, and cuts do not depend on an edge's direction. */
export function clipPolygons(): void {
  polygons.swap(unclipped);
  polygons.empty();
  for (let at = unclipped.start; at < unclipped.end; at += POINT_BYTES) {
    const from = pointAt(at, 0),
      to = pointAt(at, 1);
    if (isNaN(xOf(to))) {
      polygons.closeContour();
      at += POINT_BYTES;
    } else {
      addClamped(from);
      if (!view.holds(from) || !view.holds(to)) addCuts(xOf(from), yOf(from), xOf(to), yOf(to));
    }
  }
}

/**
 * Adds the points where an edge crosses the four lines, in order.
 * @outOfLine
 */
function addCuts(x0: f64, y0: f64, x1: f64, y1: f64): void {
  const rightwards = x1 > x0,
    upwards = y1 > y0;
  const firstY = yOf(upwards ? view.min : view.max),
    secondY = yOf(upwards ? view.max : view.min);
  let firstPending = isBetween(firstY, y0, y1),
    secondPending = isBetween(secondY, y0, y1);

  // The two vertical lines, then the edge's end: before each, the horizontal lines that are crossed on the way.
  for (let stop = 0; stop < 3; stop++) {
    const x = xOf((stop == 0) == rightwards ? view.min : view.max);
    if (stop < 2 && !isBetween(x, x0, x1)) continue;
    const y = stop < 2 ? crossing(x, x0, y0, x1, y1) : y1;
    if (firstPending && (upwards ? y >= firstY : y <= firstY)) {
      addClamped(point(crossing(firstY, y0, x0, y1, x1), firstY));
      firstPending = false;
    }
    if (secondPending && (upwards ? y > secondY : y < secondY)) {
      addClamped(point(crossing(secondY, y0, x0, y1, x1), secondY));
      secondPending = false;
    }
    if (stop < 2) addClamped(point(x, y));
  }
}

function isBetween(value: f64, a: f64, b: f64): bool {
  return min(a, b) < value && value < max(a, b);
}

/**
 * The v at which the line through (u0, v0) and (u1, v1) reaches u. Swapping the points only flips signs, and the
 * determinant is taken with twice the precision, as it cancels when a line passes near by from far away.
 * @outOfLine
 */
function crossing(u: f64, u0: f64, v0: f64, u1: f64, v1: f64): f64 {
  if (v0 == v1) return v0;
  const determinant = u1 * v0 - u0 * v1 + (productError(u1, v0) - productError(u0, v1));
  return (determinant + u * (v1 - v0)) / (u1 - u0);
}

/** What rounding takes from the product of a and b. */
function productError(a: f64, b: f64): f64 {
  const aHigh = SPLITTER * a - (SPLITTER * a - a),
    aLow = a - aHigh;
  const bHigh = SPLITTER * b - (SPLITTER * b - b),
    bLow = b - bHigh;
  return aHigh * bHigh - a * b + aHigh * bLow + aLow * bHigh + aLow * bLow;
}

/**
 * Adds the nearest point of the view. A run of points along one side keeps only its ends.
 * @outOfLine
 */
function addClamped(at: Point): void {
  const nearest = clamped(at, view.min, view.max);
  if (polygons.end - polygons.contourStart >= 2 * POINT_BYTES) {
    const lastTwo = polygons.end - 2 * POINT_BYTES;
    const onSide = v128.or(f64x2.eq(nearest, view.min), f64x2.eq(nearest, view.max));
    const inLine = v128.and(f64x2.eq(nearest, pointAt(lastTwo, 0)), f64x2.eq(nearest, pointAt(lastTwo, 1)));
    if (v128.any_true(v128.and(onSide, inLine))) polygons.end -= POINT_BYTES;
  }
  polygons.add(nearest);
}
