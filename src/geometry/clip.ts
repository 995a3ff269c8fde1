/**
 * Clipping: polygons in, polygons inside a box out, with the same winding number at every point within it.
 * Each edge is cut where it crosses the lines of the box's sides, and whatever is outside is pressed flat onto them.
 */
import type { Box } from './box.js';
import type { Polygons } from './polygons.js';

/** Splits a double into two halves whose products are exact (Dekker). */
const SPLITTER = 2 ** 27 + 1;

/** Replaces the contents of `to`. Points inside the box are untouched, and cuts do not depend on an edge's direction. */
export function clipToBox(from: Polygons, box: Box, to: Polygons): void {
  const { coords, contourEnds } = from;
  to.clear();
  for (let contour = 0, start = 0; contour < from.contourCount; contour++) {
    const end = 2 * contourEnds[contour];
    for (let previous = end - 2, at = start; at < end; previous = at, at += 2) {
      addCuts(coords, previous, at, box, to);
      addClamped(coords[at], coords[at + 1], box, to);
    }
    to.closeContour();
    start = end;
  }
}

/** Adds the points where the edge from `coords[a]` to `coords[b]` crosses the four lines, in order. */
function addCuts(coords: Float64Array, a: number, b: number, box: Box, to: Polygons): void {
  const x0 = coords[a],
    y0 = coords[a + 1],
    x1 = coords[b],
    y1 = coords[b + 1];
  const rightwards = x1 > x0,
    upwards = y1 > y0;
  const firstY = upwards ? box.minY : box.maxY,
    secondY = upwards ? box.maxY : box.minY;
  let firstPending = isBetween(firstY, y0, y1),
    secondPending = isBetween(secondY, y0, y1);

  // The two vertical lines, then the edge's end: before each, the horizontal lines that are crossed on the way.
  for (let stop = 0; stop < 3; stop++) {
    const x = (stop === 0) === rightwards ? box.minX : box.maxX;
    if (stop < 2 && !isBetween(x, x0, x1)) continue;
    const y = stop < 2 ? crossing(x, x0, y0, x1, y1) : y1;
    if (firstPending && (upwards ? y >= firstY : y <= firstY)) {
      addClamped(crossing(firstY, y0, x0, y1, x1), firstY, box, to);
      firstPending = false;
    }
    if (secondPending && (upwards ? y > secondY : y < secondY)) {
      addClamped(crossing(secondY, y0, x0, y1, x1), secondY, box, to);
      secondPending = false;
    }
    if (stop < 2) addClamped(x, y, box, to);
  }
}

function isBetween(value: number, a: number, b: number): boolean {
  return a < b ? a < value && value < b : b < value && value < a;
}

/**
 * The v at which the line through (u0, v0) and (u1, v1) reaches u. Swapping the points only flips signs, and the
 * determinant is taken with twice the precision, as it cancels when a line passes near by from far away.
 */
function crossing(u: number, u0: number, v0: number, u1: number, v1: number): number {
  if (v0 === v1) return v0;
  const determinant = u1 * v0 - u0 * v1 + (productError(u1, v0) - productError(u0, v1));
  return (determinant + u * (v1 - v0)) / (u1 - u0);
}

/** What rounding takes from the product of a and b. */
function productError(a: number, b: number): number {
  const aHigh = SPLITTER * a - (SPLITTER * a - a),
    aLow = a - aHigh;
  const bHigh = SPLITTER * b - (SPLITTER * b - b),
    bLow = b - bHigh;
  return aHigh * bHigh - a * b + aHigh * bLow + aLow * bHigh + aLow * bLow;
}

/** Adds the nearest point of the box. A run of points along one side keeps only its ends. */
function addClamped(x: number, y: number, box: Box, to: Polygons): void {
  const clampedX = Math.min(Math.max(x, box.minX), box.maxX);
  const clampedY = Math.min(Math.max(y, box.minY), box.maxY);
  if (to.pointCount - to.contourStart >= 2) {
    const { coords } = to;
    const last = 2 * to.pointCount - 2;
    const upSide =
      (clampedX === box.minX || clampedX === box.maxX) && coords[last] === clampedX && coords[last - 2] === clampedX;
    const acrossSide =
      (clampedY === box.minY || clampedY === box.maxY) &&
      coords[last + 1] === clampedY &&
      coords[last - 1] === clampedY;
    if (upSide || acrossSide) to.pointCount--;
  }
  to.add(clampedX, clampedY);
}
