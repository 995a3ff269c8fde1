// Widening: a spine in, the outline of its stroke out, for the non-zero rule (specification 8.7.2).
//
// The outline runs out along the right of the spine and back along the left. It is the sum of the pieces that the pen
// sweeps, each wound anticlockwise, so that no overlap can cancel into a hole.
import { Cap, Join } from '../../shared/stroke-ends';
import { offsetBy } from '../buffer';
import { along, cross, dot, minus, negated, plus, Point, POINT_BYTES, pointAt, rightOf } from '../points';
import { polygons } from '../polygons';
import { nib } from './nib';
import { markPlainVertices } from './plain-vertices';
import { Link, spine, Vertex, VERTEX_BYTES } from './spine';
import { style } from './style';
import { thin } from './thin';

/** The share of the tolerance that thinning uses. A noisy line takes all that it is given, all along its length. */
const THINNING_SHARE = 0.5;

@unmanaged
class Widener {
  /** Where `pensCross` last found that they do. */
  private crossing: Point;
  /** How far the last corner's cut reached along the link after it. */
  private lastCut: f64;
  /** From one vertex to the next, on the side being traced. */
  private step: isize;
  /** Whether discs about the spine make up the stroke, so that nothing the pen sweeps backwards adds to it. */
  private allRound: bool;
  /** Whether every corner of this side so far has been cut, each cut overlapping the one before. */
  private cutsOverlap: bool;

  /**
   * Adds the spine's outline, and empties it.
   * @outOfLine
   */
  widen(closed: bool): void {
    if (spine.isEmpty) return;
    this.allRound = style.join == Join.Round && (closed || style.cap == Cap.Round);
    // Only with round joins does moving the spine move the outline by no more. Flat caps need their own tangents.
    nib.staysOutside =
      style.join == Join.Round &&
      spine.first.next != spine.last &&
      thin(THINNING_SHARE * nib.tolerance, !this.allRound);
    if (closed) spine.close();
    markPlainVertices(closed);

    this.side(spine.first, spine.last, VERTEX_BYTES, closed);
    if (closed) polygons.closeContour();
    this.side(spine.last, spine.first, -VERTEX_BYTES, closed);
    polygons.closeContour();
    spine.clear();
  }

  private get forwards(): bool {
    return this.step > 0;
  }

  // Coming back, each vertex's two tangents swap roles and point the other way.
  private arriving(vertex: Vertex): Point {
    return this.forwards ? vertex.arriving : negated(vertex.leaving);
  }

  private leaving(vertex: Vertex): Point {
    return this.forwards ? vertex.leaving : negated(vertex.arriving);
  }

  private linkBetween(from: Vertex, to: Vertex): Link {
    return (this.forwards ? from : to).link;
  }

  private isStraight(from: Vertex, to: Vertex): bool {
    return this.linkBetween(from, to) == Link.Straight;
  }

  /** @outOfLine */
  private side(first: Vertex, last: Vertex, step: isize, closed: bool): void {
    this.step = step;
    this.cutsOverlap = closed;
    this.lastCut = Infinity;

    let before = last;
    for (let vertex = first; ; vertex = offsetBy(vertex, step)) {
      if (vertex.isPlain && !this.cutsOverlap && vertex != last) {
        vertex = this.addPlainRun(vertex, last, step);
        before = offsetBy(vertex, -step);
      }
      const after = vertex == last ? first : offsetBy(vertex, step);
      if (closed || (vertex != first && vertex != last)) this.corner(before, vertex, after, vertex == last);
      else if (vertex == last) nib.addCap(vertex.at, this.arriving(vertex), this.isStraight(before, vertex));
      else if (style.cap != Cap.Square || !this.isStraight(vertex, after)) nib.addSide(vertex.at, this.leaving(vertex));
      if (vertex == last && !closed) return;

      if (!this.isStraight(vertex, after)) {
        if (this.pensCross(vertex, after)) vertex = this.fold(vertex, last, after);
        else if (this.linkBetween(vertex, after) == Link.Pivot) this.pivot(vertex, after);
      }
      if (vertex == last) return;
      before = vertex;
    }
  }

  /** Returns the first vertex that is not plain, or else the last. */
  private addPlainRun(first: Vertex, last: Vertex, step: isize): Vertex {
    const way: f64 = step > 0 ? 1 : -1;
    let vertex = first;
    do {
      polygons.add(along(vertex.at, vertex.toTip, way));
      vertex = offsetBy(vertex, step);
    } while (vertex.isPlain && vertex != last);
    return vertex;
  }

  private corner(before: Vertex, vertex: Vertex, after: Vertex, closesRing: bool): void {
    const at = vertex.at,
      a = this.arriving(vertex),
      b = this.leaving(vertex);
    if (vertex.isSmooth) {
      nib.addSide(at, a);
    } else if (cross(a, b) >= 0) {
      nib.addJoin(at, a, b, this.isStraight(before, vertex), this.isStraight(vertex, after));
    } else {
      if (this.cutCorner(before, vertex, a, b, after, closesRing)) return;
      nib.addSide(at, a);
      polygons.add(at);
      nib.addSide(at, b);
    }
    this.cutsOverlap = false;
  }

  /**
   * Ends both edges of an inner corner where they cross, or else goes straight from one to the other, if that is safe.
   * It takes one winding from the kite or triangle between that and the vertex, so both links must cover it; and those of
   * a ring must not all overlap.
   */
  private cutCorner(before: Vertex, vertex: Vertex, a: Point, b: Point, after: Vertex, closesRing: bool): bool {
    const at = vertex.at;
    const edgeIn = plus(minus(at, before.at), nib.across(minus(a, this.leaving(before))));
    const edgeOut = plus(minus(after.at, at), nib.across(minus(this.arriving(after), b)));
    const inLength = dot(edgeIn, a),
      outLength = dot(edgeOut, b);
    const depth = nib.radius * cross(b, a);
    if (depth > min(inLength, outLength)) return false;
    if (depth < nib.tolerance / 4 && dot(a, b) > 0) {
      // The edges are too nearly parallel to intersect, and their tangents will do.
      nib.addTip(at, a, b);
      return true;
    }

    // The crossing, as a share of each edge from the corner.
    const gap = nib.across(minus(b, a));
    const inverse = 1 / cross(edgeIn, edgeOut);
    const back = cross(edgeOut, gap) * inverse,
      on = cross(gap, edgeIn) * inverse;
    const crosses = min(back, on) >= 0 && max(back, on) <= 1;
    if (!crosses && !(this.isStraight(before, vertex) && this.isStraight(vertex, after))) return false;

    if (this.lastCut + (crosses ? max(depth, back * inLength) : depth) < inLength) this.cutsOverlap = false;
    if (closesRing && this.cutsOverlap) return false;
    this.lastCut = crosses ? max(depth, on * outLength) : depth;
    nib.addSide(crosses ? along(at, edgeIn, -back) : at, a);
    if (!crosses) nib.addSide(at, b);
    return true;
  }

  /** The outer side of a turn on the spot. */
  private pivot(from: Vertex, to: Vertex): void {
    const a = this.leaving(from),
      b = this.arriving(to);
    if (cross(a, b) >= 0) nib.addArc(from.at, a, b, false);
  }

  /** On the inside of a bend tighter than the radius, the pen's two positions cross, and its tip runs backwards. */
  private pensCross(from: Vertex, to: Vertex): bool {
    const a = this.leaving(from),
      b = this.arriving(to);
    const sin = cross(b, a);
    // How far the link advances along each tangent, and how far the turn takes the tip back.
    const link = minus(to.at, from.at);
    const advance = dot(link, b);
    const retreat = nib.radius * sin;
    if (max(dot(link, a), advance) > retreat) return false;
    // An exact about-turn has no inside of its own, so the side coming back takes that part.
    if (sin < 0 || (sin == 0 && (this.forwards || dot(a, b) > 0))) return false;
    if (retreat - advance < nib.tolerance / 4 && dot(a, b) > 0) return false;
    this.crossing = along(from.at, rightOf(a), advance > 0 ? advance / sin : 0);
    return true;
  }

  /**
   * Traces a whole run of links whose pens cross, and gives the vertex that its last link leaves. The side follows the
   * crossings, then goes round the part beyond them the other way, so that it winds like the rest.
   * @outOfLine
   */
  private fold(first: Vertex, last: Vertex, second: Vertex): Vertex {
    const step = this.step;
    const firstCrossing = polygons.bytes;
    let from = first,
      to = second;
    polygons.add(this.crossing);
    while (from != last && to != last && to.isSmooth && this.pensCross(to, offsetBy(to, step))) {
      polygons.add(this.crossing);
      from = to;
      to = offsetBy(to, step);
    }
    if (this.allRound) return from;

    const crossingsEnd = polygons.bytes;
    nib.addSide(to.at, this.arriving(to));
    for (let vertex = from, after = to; vertex != offsetBy(first, -step); vertex = offsetBy(vertex, -step)) {
      if (this.linkBetween(vertex, after) == Link.Pivot)
        nib.addArc(vertex.at, this.arriving(after), this.leaving(vertex), false);
      nib.addSide(vertex.at, this.leaving(vertex));
      after = vertex;
    }
    for (let at = firstCrossing; at < crossingsEnd; at += POINT_BYTES) polygons.add(pointAt(polygons.start + at, 0));
    return from;
  }
}

export const widener = changetype<Widener>(memory.data(offsetof<Widener>(), 16));
