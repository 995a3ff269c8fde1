// Normalisation: OpenVG's thirteen segment types in, absolute verbs and points out (specification 8.5).
import { MAX_POINTS, Segment } from '../../shared/segments';
import { Box } from '../box';
import { Buffer } from '../buffer';
import { arc } from '../curves/arc';
import { includeArc } from '../curves/extremes';
import { refuse } from '../host';
import { both, lower, minus, plus, point, Point, POINT_BYTES, upper, xOf, yOf } from '../points';
import { source } from './stored-path';

/** A verb's points finish with its end, so its start is the point before them. */
export enum Verb {
  Move,
  /** A move that the path only implies: at its start, or after a close. */
  ImpliedMove,
  Line,
  /** Its point is the start of the subpath. */
  Close,
  Quad,
  Cubic,
  /** The radii, neither negative; the rotation in degrees and the `Segment`; the end. */
  Arc,
}

/** From the start of a verb to its end. */
export function bytesOfVerb(verb: Verb): usize {
  return POINT_BYTES * (verb < Verb.Quad ? 1 : verb == Verb.Quad ? 2 : 3);
}

/** A path with one verb for each of its segments, and a move at the start of every subpath. */
@unmanaged
class Outline extends Buffer {
  /** The verbs are bytes, from `start` up to here. */
  verbsEnd: usize;
  /** Where the first verb's start would be. */
  points: usize;
}

export const outline = changetype<Outline>(memory.data(offsetof<Outline>(), 16));
/** Holds the outline that was read last, with its control points. */
export const hull = changetype<Box>(memory.data(offsetof<Box>(), 16));

/**
 * Reads the source into `outline` and `hull`.
 * @outOfLine
 */
export function readOutline(): void {
  if (source.segmentCount > <u32>MAX_POINTS) refuse();
  // A segment gains at most an implied move and one point of its own.
  const verbBytes = (2 * source.segmentCount + 15) & ~15;
  const mostPoints = 2 + source.coordCount / 2 + 2 * source.segmentCount;
  outline.clear();
  outline.points = outline.take(verbBytes + mostPoints * POINT_BYTES) + verbBytes;
  if (source.isPlain) readSegments(true);
  else readSegments(false);
}

function readSegments(plain: bool): void {
  const coordBytes = source.coordBytes(plain);
  // The specification's s, o and p: the subpath's start, the last point, and the last inner control point.
  let first = both(0),
    last = both(0),
    control = both(0);
  let min = both(Infinity),
    max = both(-Infinity);
  let inSubpath = false;
  let hasArcs = false;
  let from = source.coords;
  let verbs = outline.start;
  let out = outline.points;

  for (let next = source.segments, end = next + source.segmentCount; next < end; next++) {
    const command = load<u8>(next);
    const segment = <Segment>(command >> 1);
    const base = v128.and(last, i32x4.splat(-((<i32>command) & 1)));
    if (!inSubpath && segment != Segment.Move) {
      store<u8>(verbs++, Verb.ImpliedMove);
      out = add(out, last);
      min = lower(min, last);
      max = upper(max, last);
    }
    inSubpath = segment != Segment.Close;

    let verb = Verb.Line;
    if (segment == Segment.Line || segment == Segment.Move) {
      control = last = plus(source.readPair(from, plain), base);
      from += 2 * coordBytes;
      if (segment == Segment.Move) {
        verb = Verb.Move;
        first = last;
      }
    } else if (segment >= Segment.Quad && segment <= Segment.SmoothCubic) {
      if (segment >= Segment.SmoothQuad) {
        control = minus(plus(last, last), control);
      } else {
        control = plus(source.readPair(from, plain), base);
        from += 2 * coordBytes;
      }
      verb = Verb.Quad;
      if (segment == Segment.Cubic || segment == Segment.SmoothCubic) {
        verb = Verb.Cubic;
        out = add(out, control);
        min = lower(min, control);
        max = upper(max, control);
        control = plus(source.readPair(from, plain), base);
        from += 2 * coordBytes;
      }
      out = add(out, control);
      min = lower(min, control);
      max = upper(max, control);
      last = plus(source.readPair(from, plain), base);
      from += 2 * coordBytes;
    } else if (segment == Segment.Close) {
      verb = Verb.Close;
      control = last = first;
    } else if (segment < Segment.Quad) {
      const moved = plus(both(source.read(from, plain)), base);
      control = last = segment == Segment.HorizontalLine ? point(xOf(moved), yOf(last)) : point(xOf(last), yOf(moved));
      from += coordBytes;
    } else {
      verb = Verb.Arc;
      hasArcs = true;
      out = add(out, f64x2.abs(source.readPair(from, plain)));
      out = add(out, point(source.read(from + 2 * coordBytes, plain), <f64>segment));
      control = last = plus(source.readPair(from + 3 * coordBytes, plain), base);
      from += 5 * coordBytes;
    }
    store<u8>(verbs++, verb);
    out = add(out, last);
    min = lower(min, last);
    max = upper(max, last);
  }
  outline.verbsEnd = verbs;
  hull.set(min, max);
  if (hasArcs) includeArcs();
}

/** Adds a point after the one at `last`, and returns its address. */
function add(last: usize, next: Point): usize {
  v128.store(last, next, POINT_BYTES);
  return last + POINT_BYTES;
}

/** @outOfLine */
function includeArcs(): void {
  for (let next = outline.start, at = outline.points; next < outline.verbsEnd; at += bytesOfVerb(load<u8>(next++))) {
    if (load<u8>(next) == Verb.Arc && arc.solve(at)) includeArc(hull, arc.start, arc.u, arc.v);
  }
}
