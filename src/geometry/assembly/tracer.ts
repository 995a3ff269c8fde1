// Tracing: an outline in, its subpaths out as lines and cubics of a manageable size, each marked if out of view.
import { MAX_POINTS } from '../shared/segments';
import { view } from './box';
import { arc, arcCubic } from './curves/arc';
import { piece } from './curves/cubic';
import { refuse } from './host';
import { bytesOfVerb, outline, Verb } from './paths/outline';
import { midway, minus, Point, POINT_BYTES, pointAt, taxicab } from './points';

/** Receives pieces end to end, none of them a single point. A curve is in `piece`, which it may change. */
export interface Follower {
  line(from: Point, to: Point): void;
  /** `continues` is false for the first piece of a segment. */
  curve(continues: bool): void;
  /** The piece lies wholly to one side of the view. */
  hidden(): void;
  /** Ends a subpath that had more than a move. It had no pieces if it was a single point. */
  endSubpath(closed: bool, last: Point): void;
}

/** The cubics that stand in for an arc add this share of the tolerance to its error. */
const ARC_SHARE = 1.0 / 64;
/** A curve that bends by more tolerances than this, for about fifty chords, is halved. */
const MAX_BEND: f64 = 4096;
/** A piece smaller than this share of its coordinates is lost in rounding. */
const PRECISION = 16 * f64.EPSILON;

@unmanaged
class Tracing {
  tolerance: f64;
  /** Pieces larger than this are halved, so that more of them can be hidden. */
  largest: f64;
  /** Whether pieces outside the view are hidden. */
  hides: bool;
  /** Whether lines that need no halving are worth hiding. */
  hidesLines: bool;
}

export const tracing = changetype<Tracing>(memory.data(offsetof<Tracing>(), 16));

/** @outOfLine */
export function trace<F extends Follower>(follower: F): void {
  const longestPlainLine = tracing.hidesLines ? 0 : tracing.largest;
  // A curve bends by no more than its size, which settles nearly every case.
  const largestPlainCurve = tracing.hides ? 0 : min(tracing.largest, MAX_BEND * tracing.tolerance);
  let at = outline.points;
  let open = false;
  for (let next = outline.start, end = outline.verbsEnd; next < end; next++) {
    const verb = <Verb>load<u8>(next);
    if (verb == Verb.Line || verb == Verb.Close) {
      const from = pointAt(at, 0),
        to = pointAt(at, 1);
      const size = taxicab(minus(to, from));
      if (size > longestPlainLine) traceLine(follower, from, to);
      else if (size > 0) follower.line(from, to);
      open = verb == Verb.Line;
      if (!open) follower.endSubpath(true, from);
      at += POINT_BYTES;
    } else if (verb == Verb.Quad || verb == Verb.Cubic) {
      if (verb == Verb.Quad) piece.readQuad(at);
      else piece.read(at);
      const size = piece.size;
      if (size > largestPlainCurve) tracePiece(follower, false, false);
      else if (size > 0) follower.curve(false);
      open = true;
      at += bytesOfVerb(verb);
    } else {
      if (verb == Verb.Arc) traceArc(follower, at);
      else if (open) follower.endSubpath(false, pointAt(at, 0));
      open = verb == Verb.Arc;
      at += bytesOfVerb(verb);
    }
  }
  if (open) follower.endSubpath(false, pointAt(at, 0));
}

function traceLine<F extends Follower>(follower: F, from: Point, to: Point): void {
  piece.setLine(from, to);
  tracePiece(follower, true, false);
}

/** @outOfLine */
function traceArc<F extends Follower>(follower: F, points: usize): void {
  if (!arc.solve(points)) {
    traceLine(follower, pointAt(points, 0), pointAt(points, 3));
    return;
  }
  for (let i = 0, count = arc.approximate(tracing.tolerance * ARC_SHARE); i < count; i++) {
    piece.read(arcCubic(i));
    tracePiece(follower, false, i > 0);
  }
}

/**
 * Where a piece is halved depends neither on the view nor on its direction, and so nor do its chords.
 * @outOfLine
 */
function tracePiece<F extends Follower>(follower: F, straight: bool, continues: bool): void {
  if (piece.size == 0) return;
  if (tracing.hides && !view.meets(piece.min, piece.max)) {
    follower.hidden();
  } else if (needsHalving(straight)) {
    const end = piece.p3;
    const early = midway(piece.p0, piece.p1),
      between = midway(piece.p1, piece.p2),
      late = midway(piece.p2, end);
    const before = midway(early, between),
      after = midway(late, between);
    const middle = midway(before, after);
    piece.set(piece.p0, early, before, middle);
    tracePiece(follower, straight, continues);
    piece.set(middle, after, late, end);
    tracePiece(follower, straight, true);
  } else if (straight) {
    follower.line(piece.p0, piece.p3);
  } else {
    follower.curve(continues);
  }
}

/** @outOfLine */
function needsHalving(straight: bool): bool {
  const bend = straight ? 0 : max(taxicab(piece.firstBend), taxicab(piece.lastBend));
  const allInView = !tracing.hides || view.contains(piece.min, piece.max);
  if (allInView && bend > 16.0 * MAX_POINTS * MAX_POINTS * tracing.tolerance) refuse();
  const noise = PRECISION * max(taxicab(piece.p0), taxicab(piece.p3));
  return piece.size > max(tracing.largest, noise) || bend > max(MAX_BEND * tracing.tolerance, noise);
}
