// Widening: a spine in, the outline of its stroke out, for the non-zero rule (specification 8.7.2).
//
// The outline runs out along the right of the spine and back along the left. It is the sum of the pieces that the pen
// sweeps, each wound anticlockwise, so that no overlap can cancel into a hole.
import { Cap, Join } from '../shared/stroke-ends';
import { view } from './box';
import { offsetBy } from './buffer';
import {
  along,
  cross,
  dot,
  minus,
  negated,
  plus,
  Point,
  POINT_BYTES,
  pointAt,
  rightOf,
  squared,
  swapped,
  point,
  turned,
} from './points';
import { polygons } from './polygons';
import { Link, spine, Vertex, VERTEX_BYTES } from './spine';
import { style } from './style';
import { thin } from './thin';

/** The share of the tolerance that thinning may use. Joins have the rest. */
const THINNING_SHARE = 0.5;
const QUARTER_TURN = Math.PI / 2;

@unmanaged
export class Widener {
  /** The radius, and its negative. */
  private toRight: Point;
  /** Where `pensCross` last found that they do. */
  private crossing: Point;
  private radius: f64;
  private fullTolerance: f64;
  private tolerance: f64;
  /** How far the last corner's cut reached along the link after it. */
  private lastCut: f64;
  /** From one vertex to the next, on the side being traced. */
  private step: isize;
  /** Whether nothing drawn about a vertex outside the view can be seen. */
  private hides: bool;
  /** Whether discs about the spine make up the stroke, so that nothing the pen sweeps backwards adds to it. */
  private allRound: bool;
  /** Whether every corner of this side so far has been cut, each cut overlapping the one before. */
  private cutsOverlap: bool;

  /** About how many points one cap takes. */
  get pointsPerCap(): f64 {
    return style.cap == Cap.Round ? 1 + Math.PI * sqrt(this.radius / (8 * this.fullTolerance) + 0.25) : 2;
  }

  configure(tolerance: f64, hides: bool): void {
    this.radius = style.width / 2;
    this.toRight = point(this.radius, -this.radius);
    this.fullTolerance = tolerance;
    this.hides = hides;
  }

  /**
   * Adds the spine's outline, and empties it.
   * @outOfLine
   */
  widen(closed: bool): void {
    if (spine.isEmpty) return;
    this.allRound = style.join == Join.Round && (closed || style.cap == Cap.Round);
    // Only with round joins does moving the spine move the outline by no more. Flat caps need their own tangents.
    const thinned =
      style.join == Join.Round &&
      spine.first.next != spine.last &&
      thin(THINNING_SHARE * this.fullTolerance, !this.allRound);
    this.tolerance = thinned ? (1 - THINNING_SHARE) * this.fullTolerance : this.fullTolerance;
    if (closed) spine.close();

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

  /** From the spine to the end of a pen with this tangent. */
  private across(tangent: Point): Point {
    return f64x2.mul(swapped(tangent), this.toRight);
  }

  /** @outOfLine */
  private side(first: Vertex, last: Vertex, step: isize, closed: bool): void {
    this.step = step;
    this.cutsOverlap = closed;
    this.lastCut = Infinity;

    let before = last;
    for (let vertex = first; ; vertex = offsetBy(vertex, step)) {
      const after = vertex == last ? first : offsetBy(vertex, step);
      if (closed || (vertex != first && vertex != last)) this.corner(before, vertex, after, vertex == last);
      else if (vertex == last) this.cap(before, vertex);
      else if (style.cap != Cap.Square || !this.isStraight(vertex, after))
        this.addSide(vertex.at, this.leaving(vertex));
      if (vertex == last && !closed) return;

      if (!this.isStraight(vertex, after)) {
        if (this.pensCross(vertex, after)) vertex = this.fold(vertex, last, after);
        else if (this.linkBetween(vertex, after) == Link.Pivot) this.pivot(vertex, after);
      }
      if (vertex == last) return;
      before = vertex;
    }
  }

  private corner(before: Vertex, vertex: Vertex, after: Vertex, closesRing: bool): void {
    const at = vertex.at,
      a = this.arriving(vertex),
      b = this.leaving(vertex);
    if (vertex.isSmooth) {
      this.addSide(at, a);
    } else if (cross(a, b) >= 0) {
      this.join(at, a, b, this.isStraight(before, vertex), this.isStraight(vertex, after));
    } else {
      if (this.cutCorner(before, at, a, b, after, closesRing)) return;
      this.addSide(at, a);
      polygons.add(at);
      this.addSide(at, b);
    }
    this.cutsOverlap = false;
  }

  /** The outer side of a corner, from tangent `a` to tangent `b`. The edge of a straight link needs no end of its own. */
  private join(at: Point, a: Point, b: Point, straightIn: bool, straightOut: bool): void {
    // The squared cosine of half the turn. A miter's tip is the radius over that cosine from the vertex.
    const halfCosSquared = squared(plus(a, b)) / 4;
    const reach = this.radius + (style.join == Join.Round ? this.tolerance : this.tolerance / 2);
    if (halfCosSquared * reach * reach >= this.radius * this.radius) {
      this.addTip(at, a, b);
    } else if (style.join == Join.Round) {
      const straight = straightIn && straightOut;
      if (!straight) this.addSide(at, a);
      this.addArc(at, a, b, straight);
      if (!straight) this.addSide(at, b);
    } else {
      const mitred = style.join != Join.Bevel && halfCosSquared * style.miterLimit * style.miterLimit >= 1;
      if (!mitred || !straightIn) this.addSide(at, a);
      if (mitred) this.addTip(at, a, b);
      else if (style.join == Join.MiterClip) this.addCutTip(at, a, b, sqrt(halfCosSquared));
      if (!mitred || !straightOut) this.addSide(at, b);
    }
  }

  /**
   * Ends both edges of an inner corner where they cross, if that is safe. It takes one winding from the kite between
   * the crossing and the vertex, so both links must cover the kite; and the kites of a ring must not all overlap.
   */
  private cutCorner(before: Vertex, at: Point, a: Point, b: Point, after: Vertex, closesRing: bool): bool {
    const edgeIn = plus(minus(at, before.at), this.across(minus(a, this.leaving(before))));
    const edgeOut = plus(minus(after.at, at), this.across(minus(this.arriving(after), b)));
    const inLength = dot(edgeIn, a),
      outLength = dot(edgeOut, b);
    const depth = this.radius * cross(b, a);
    if (depth > min(inLength, outLength)) return false;
    if (depth < this.tolerance / 4 && dot(a, b) > 0) {
      // The edges are too nearly parallel to intersect, and their tangents will do.
      this.addTip(at, a, b);
      return true;
    }

    // The crossing, as a share of each edge from the corner.
    const gap = this.across(minus(b, a));
    const inverse = 1 / cross(edgeIn, edgeOut);
    const back = cross(edgeOut, gap) * inverse,
      on = cross(gap, edgeIn) * inverse;
    if (!(min(back, on) >= 0 && max(back, on) <= 1)) return false;

    if (this.lastCut + max(depth, back * inLength) < inLength) this.cutsOverlap = false;
    if (closesRing && this.cutsOverlap) return false;
    this.lastCut = max(depth, on * outLength);
    polygons.add(along(plus(at, this.across(a)), edgeIn, -back));
    return true;
  }

  /** The outer side of a turn on the spot. */
  private pivot(from: Vertex, to: Vertex): void {
    const a = this.leaving(from),
      b = this.arriving(to);
    if (cross(a, b) >= 0) this.addArc(from.at, a, b, false);
  }

  /** On the inside of a bend tighter than the radius, the pen's two positions cross, and its tip runs backwards. */
  private pensCross(from: Vertex, to: Vertex): bool {
    const a = this.leaving(from),
      b = this.arriving(to);
    const sin = cross(b, a);
    // How far the link advances along each tangent, and how far the turn takes the tip back.
    const link = minus(to.at, from.at);
    const advance = dot(link, b);
    const retreat = this.radius * sin;
    if (max(dot(link, a), advance) > retreat) return false;
    // An exact about-turn has no inside of its own, so the side coming back takes that part.
    if (sin < 0 || (sin == 0 && (this.forwards || dot(a, b) > 0))) return false;
    if (retreat - advance < this.tolerance / 4 && dot(a, b) > 0) return false;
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
    this.addSide(to.at, this.arriving(to));
    for (let vertex = from, after = to; vertex != offsetBy(first, -step); vertex = offsetBy(vertex, -step)) {
      if (this.linkBetween(vertex, after) == Link.Pivot)
        this.addArc(vertex.at, this.arriving(after), this.leaving(vertex), false);
      this.addSide(vertex.at, this.leaving(vertex));
      after = vertex;
    }
    for (let at = firstCrossing; at < crossingsEnd; at += POINT_BYTES) polygons.add(pointAt(polygons.start + at, 0));
    return from;
  }

  /**
   * From this side's last point up to, but without, the other side's first.
   * @outOfLine
   */
  private cap(before: Vertex, vertex: Vertex): void {
    const at = vertex.at,
      a = this.arriving(vertex);
    if (style.cap != Cap.Square || !this.isStraight(before, vertex)) this.addSide(at, a);
    if (style.cap == Cap.Round) {
      this.addArc(at, a, negated(a), false);
    } else if (style.cap == Cap.Square) {
      const ahead = along(at, a, this.radius);
      this.addSide(ahead, a);
      this.addSide(ahead, negated(a));
    }
  }

  private addSide(at: Point, tangent: Point): void {
    polygons.add(plus(at, this.across(tangent)));
  }

  /** Where the sides along two tangents meet. */
  private addTip(at: Point, a: Point, b: Point): void {
    const sum = plus(a, b);
    polygons.add(along(at, this.across(sum), 2 / squared(sum)));
  }

  /** Where the sides along two tangents cross the line that cuts their miter off at the limit. */
  private addCutTip(at: Point, a: Point, b: Point, halfCos: f64): void {
    const ahead = (this.radius * (style.miterLimit - halfCos)) / sqrt(1 - halfCos * halfCos);
    this.addSide(along(at, a, ahead), a);
    this.addSide(along(at, b, -ahead), b);
  }

  /**
   * The points between the side points of two tangents, anticlockwise. With `outside`, the polygon touches the circle
   * from without. It then carries on the straight edges at its ends, and saves a point.
   * @outOfLine
   */
  private addArc(at: Point, a: Point, b: Point, outside: bool): void {
    const turnCos = max(min(dot(a, b), 1), -1);
    // A chord across the angle w strays by less than r w² / 8, and a corner by about r w² / 8 (1 + w² / 9).
    const finest = sqrt((8 * this.tolerance) / (outside ? this.radius + this.tolerance : this.radius));
    const widest = !this.hides || view.holds(at) ? min(QUARTER_TURN, finest) : QUARTER_TURN;
    const widestCos = 1 - (widest * widest) / 2 + (widest * widest * widest * widest) / 24;
    if (!outside && turnCos >= widestCos) return;

    // Most arcs have two steps, which need no trigonometry. `tan` is of half a step.
    const halfCos = sqrt((1 + turnCos) / 2);
    let steps = 2;
    let tan = sqrt((1 - halfCos) / (1 + halfCos));
    if (halfCos < widestCos) {
      const angle = Math.acos(turnCos);
      steps = <i32>ceil(angle / widest);
      tan = Math.tan(angle / steps / 2);
    }
    const cos = (1 - tan * tan) / (1 + tan * tan),
      sin = (2 * tan) / (1 + tan * tan);
    let spoke = this.across(a);
    if (outside) polygons.add(plus(at, (spoke = turned(spoke, 1, tan))));
    for (let step = 1; step < steps; step++) polygons.add(plus(at, (spoke = turned(spoke, cos, sin))));
  }
}

export const widener = changetype<Widener>(memory.data(offsetof<Widener>(), 16));
