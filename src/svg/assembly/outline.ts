// Segments in, a `Geometry`'s commands, coordinates and hull out, as a `GeometryBuilder` would make them. A point is a
// vector of two doubles.
import { POINT_BYTES } from '../../geometry/assembly/points';
import { Segment } from '../../geometry/shared/segments';
import { take } from './host';

/** The host takes the outline in pieces of about this many segments, so that a path of any length fits. */
const MOST_SEGMENTS: usize = 2048;
const SEGMENTS = memory.data(<i32>MOST_SEGMENTS + 2);
const COORDS = memory.data(3 * <i32>(POINT_BYTES * (MOST_SEGMENTS + 2)), 16);

/** The least point and the greatest. It is not a number if there are arcs or quadratics, which the host must measure. */
export const HULL = memory.data(2 * <i32>POINT_BYTES, 16);
const CURRENT = memory.data(<i32>POINT_BYTES, 16);
const START = memory.data(<i32>POINT_BYTES, 16);

let segmentsEnd = SEGMENTS;
let coordsEnd = COORDS;
let inSubpath = false;

export function current(): v128 {
  return v128.load(CURRENT);
}

export function begin(): void {
  segmentsEnd = SEGMENTS;
  coordsEnd = COORDS;
  inSubpath = false;
  v128.store(CURRENT, f64x2.splat(0));
  v128.store(HULL, f64x2.splat(Infinity));
  v128.store(HULL, f64x2.splat(-Infinity), POINT_BYTES);
}

export function flush(): void {
  take(SEGMENTS, segmentsEnd, COORDS, coordsEnd);
  segmentsEnd = SEGMENTS;
  coordsEnd = COORDS;
}

/** Before each segment, which may bring a move with it. */
export function makeRoom(): void {
  if (segmentsEnd >= SEGMENTS + MOST_SEGMENTS) flush();
}

export function moveTo(point: v128): void {
  inSubpath = true;
  addSegment(Segment.Move);
  addPoint(point);
  v128.store(START, point);
  v128.store(CURRENT, point);
}

export function lineTo(end: v128): void {
  beginSegment(Segment.Line);
  endSegment(end);
}

export function quadTo(control: v128, end: v128): void {
  beginSegment(Segment.Quad);
  addPoint(control);
  endSegment(end);
  giveUpHull();
}

export function cubicTo(first: v128, second: v128, end: v128): void {
  beginSegment(Segment.Cubic);
  addPoint(first);
  addPoint(second);
  include(f64x2.min(first, second), f64x2.max(first, second));
  endSegment(end);
}

export function arcTo(radii: v128, degrees: f64, large: bool, sweep: bool, end: v128): void {
  if (i64x2.all_true(f64x2.eq(end, current()))) return;
  if (v128.any_true(f64x2.eq(radii, f64x2.splat(0)))) {
    lineTo(end);
    return;
  }
  if (large) beginSegment(sweep ? Segment.LargeAnticlockwiseArc : Segment.LargeClockwiseArc);
  else beginSegment(sweep ? Segment.SmallAnticlockwiseArc : Segment.SmallClockwiseArc);
  addPoint(f64x2.abs(radii));
  store<f64>(coordsEnd, degrees);
  coordsEnd += 8;
  endSegment(end);
  giveUpHull();
}

export function close(): void {
  if (inSubpath) {
    addSegment(Segment.Close);
    include(current(), current());
  }
  inSubpath = false;
  v128.store(CURRENT, v128.load(START));
}

function beginSegment(segment: Segment): void {
  if (!inSubpath) moveTo(current());
  addSegment(segment);
}

function endSegment(end: v128): void {
  addPoint(end);
  include(f64x2.min(current(), end), f64x2.max(current(), end));
  v128.store(CURRENT, end);
}

function addSegment(segment: Segment): void {
  store<u8>(segmentsEnd++, segment << 1);
}

function addPoint(point: v128): void {
  v128.store(coordsEnd, point);
  coordsEnd += POINT_BYTES;
}

function include(least: v128, greatest: v128): void {
  v128.store(HULL, f64x2.min(v128.load(HULL), least));
  v128.store(HULL, f64x2.max(v128.load(HULL, POINT_BYTES), greatest), POINT_BYTES);
}

function giveUpHull(): void {
  v128.store(HULL, f64x2.splat(NaN));
}
