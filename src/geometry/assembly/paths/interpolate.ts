// Interpolation between two paths, as absolute moves, lines, cubics, arcs and closes (specification 8.6.9).
import { Segment } from '../../shared/segments';
import { addressOf, Buffer } from '../buffer';
import { piece } from '../curves/cubic';
import { along, Point, pointAt, times, xOf, yOf } from '../points';
import { bytesOfVerb, outline, Verb } from './outline';
import { target } from './stored-path';

/** A segment in normal form. Only a cubic and an arc use `first` and `second`, which are as in an outline. */
@unmanaged
class NormalSegment {
  first: Point;
  second: Point;
  end: Point;
  type: Segment;
}

const SEGMENT_BYTES: usize = 64;

/** Those of the start path, and then those of the end path. */
export const normalSegments = changetype<Buffer>(memory.data(offsetof<Buffer>(), 16));

/** Adds the outline's segments to `normalSegments`, after emptying it for a start path. */
export function normaliseOutline(isStart: bool): void {
  if (isStart) normalSegments.clear();
  for (let next = outline.start, at = outline.points; next < outline.verbsEnd; at += bytesOfVerb(load<u8>(next++))) {
    const verb = <Verb>load<u8>(next);
    if (verb == Verb.ImpliedMove) continue;
    const normal = changetype<NormalSegment>(normalSegments.take(SEGMENT_BYTES));
    normal.end = pointAt(at + bytesOfVerb(verb), 0);
    if (verb < Verb.Quad) {
      normal.type = verb == Verb.Move ? Segment.Move : verb == Verb.Line ? Segment.Line : Segment.Close;
      continue;
    }
    if (verb == Verb.Quad) piece.readQuad(at);
    const points = verb == Verb.Quad ? addressOf(piece) : at;
    normal.first = pointAt(points, 1);
    normal.second = pointAt(points, 2);
    normal.type = verb == Verb.Arc ? <Segment>yOf(normal.second) : Segment.Cubic;
  }
}

/**
 * Adds to the target what lies `amount` of the way between two paths with equally many segments. Adds nothing, and
 * gives false, unless their types are the same. All four arcs count as one.
 */
export function interpolate(amount: f64): bool {
  const half = normalSegments.bytes / 2,
    middle = normalSegments.start + half;
  for (let at = normalSegments.start; at < middle; at += SEGMENT_BYTES) {
    if (kindOf(changetype<NormalSegment>(at)) != kindOf(changetype<NormalSegment>(at + half))) return false;
  }
  let out = target.coordsEnd;
  for (let at = normalSegments.start; at < middle; at += SEGMENT_BYTES) {
    const from = changetype<NormalSegment>(at),
      to = changetype<NormalSegment>(at + half);
    const type = amount < 0.5 ? from.type : to.type;
    target.addCommand(type << 1);
    if (type >= Segment.Cubic) {
      const second = mixed(from.second, to.second, amount);
      out = target.writePair(out, mixed(from.first, to.first, amount), false);
      out = type == Segment.Cubic ? target.writePair(out, second, false) : target.write(out, xOf(second));
    }
    if (type != Segment.Close) out = target.writePair(out, mixed(from.end, to.end, amount), false);
  }
  target.coordsEnd = out;
  return true;
}

function kindOf(segment: NormalSegment): Segment {
  return min(segment.type, Segment.SmallAnticlockwiseArc);
}

function mixed(from: Point, to: Point, amount: f64): Point {
  return along(times(from, 1 - amount), to, amount);
}
