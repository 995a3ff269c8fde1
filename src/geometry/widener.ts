/**
 * Widening: a spine in, the outline of its stroke out, for the non-zero rule (specification 8.7.2).
 *
 * The outline runs out along the right of the spine and back along the left. It is the sum of the pieces that the pen
 * sweeps, each wound anticlockwise, so that no overlap can cancel into a hole.
 */
import type { Box } from './box.js';
import type { Polygons } from './polygons.js';
import { ARRIVE, LEAVE, LINK, Link, type Spine, STRIDE, X, Y } from './spine.js';
import { Cap, Join, StrokeStyle } from './stroke-style.js';
import { thin } from './thin.js';

/** The share of the tolerance that thinning may use. Joins have the rest. */
const THINNING_SHARE = 0.5;
const QUARTER_TURN = Math.PI / 2;

export class Widener {
  private style = new StrokeStyle();
  /** Nothing drawn about a vertex outside this box can be seen. */
  private view: Box | undefined = undefined;
  private radius = 0;
  private fullTolerance = 0;
  private tolerance = 0;
  private vertices: Float64Array = new Float64Array(0);

  // Coming back, each vertex's two tangents swap roles and point the other way. Their sign is folded into `offset`.
  private arrive = ARRIVE;
  private leave = LEAVE;
  /** The side being traced lies at (ty, -tx) times this from a point with the tangent (tx, ty). */
  private offset = 0;
  /** Whether discs about the spine make up the stroke, so that nothing the pen sweeps backwards adds to it. */
  private allRound = false;
  /** Whether every corner of this side so far has been cut, each cut overlapping the one before. */
  private cutsOverlap = false;
  /** How far the last corner's cut reached along the link after it. */
  private lastCut = 0;
  /** Where `pensCross` last found that they do. */
  private crossX = 0;
  private crossY = 0;

  constructor(private readonly out: Polygons) {}

  /** Whether a stroke of no length shows. */
  get drawsDots(): boolean {
    return this.style.cap !== Cap.Butt;
  }

  /** About how many points one cap takes. */
  get pointsPerCap(): number {
    return this.style.cap === Cap.Round ? 1 + Math.PI * Math.sqrt(this.radius / (8 * this.fullTolerance) + 0.25) : 2;
  }

  configure(style: StrokeStyle, tolerance: number, view: Box | undefined): void {
    this.style = style;
    this.view = view;
    this.radius = style.width / 2;
    this.fullTolerance = tolerance;
  }

  /** Adds the spine's outline, and empties it. */
  widen(spine: Spine, closed: boolean): void {
    if (spine.count === 0) return;
    const { join, cap } = this.style;
    this.allRound = join === Join.Round && (closed || cap === Cap.Round);
    // Only with round joins does moving the spine move the outline by no more. Flat caps need their own tangents.
    const thinned =
      join === Join.Round && spine.count > 2 && thin(spine, THINNING_SHARE * this.fullTolerance, this.allRound ? 0 : 1);
    this.tolerance = thinned ? (1 - THINNING_SHARE) * this.fullTolerance : this.fullTolerance;
    if (closed) spine.close();

    this.vertices = spine.vertices;
    const last = (spine.count - 1) * STRIDE;
    this.side(0, last, STRIDE, closed);
    if (closed) this.out.closeContour();
    this.side(last, 0, -STRIDE, closed);
    this.out.closeContour();
    spine.count = 0;
  }

  private side(first: number, last: number, step: number, closed: boolean): void {
    const forwards = step > 0;
    this.arrive = forwards ? ARRIVE : LEAVE;
    this.leave = forwards ? LEAVE : ARRIVE;
    this.offset = forwards ? this.radius : -this.radius;
    this.cutsOverlap = closed;
    this.lastCut = Infinity;

    let before = last;
    for (let at = first; ; at += step) {
      const after = at === last ? first : at + step;
      if (closed || (at !== first && at !== last)) this.vertex(before, at, after, at === last);
      else if (at === last) this.cap(at);
      else if (this.style.cap !== Cap.Square || !this.isStraight(at, after)) this.addSide(at, at + this.leave);
      if (at === last && !closed) return;

      if (!this.isStraight(at, after)) {
        if (this.pensCross(at, after)) at = this.fold(at, last, after);
        else if (this.linkBetween(at, after) === Link.Pivot) this.pivot(at, after);
      }
      if (at === last) return;
      before = at;
    }
  }

  private linkBetween(from: number, to: number): number {
    return this.vertices[(this.offset > 0 ? from : to) + LINK];
  }

  private isStraight(from: number, to: number): boolean {
    return this.linkBetween(from, to) === Link.Straight;
  }

  private vertex(before: number, at: number, after: number, closesRing: boolean): void {
    const { vertices } = this;
    const a = at + this.arrive,
      b = at + this.leave;
    if (this.isSmooth(at)) {
      this.addSide(at, a);
    } else if (vertices[a] * vertices[b + 1] >= vertices[a + 1] * vertices[b]) {
      this.join(before, at, after);
    } else {
      if (this.cutCorner(before, at, after, closesRing)) return;
      this.addSide(at, a);
      this.out.add(vertices[at + X], vertices[at + Y]);
      this.addSide(at, b);
    }
    this.cutsOverlap = false;
  }

  /** The outer side of a corner. */
  private join(before: number, at: number, after: number): void {
    const { vertices, radius, tolerance } = this;
    const { join, miterLimit } = this.style;
    const a = at + this.arrive,
      b = at + this.leave;
    // The squared cosine of half the turn. A miter's tip is the radius over that cosine from the vertex.
    const halfCosSquared = ((vertices[a] + vertices[b]) ** 2 + (vertices[a + 1] + vertices[b + 1]) ** 2) / 4;
    const overshoot = join === Join.Round ? tolerance : tolerance / 2;
    if (halfCosSquared * (radius + overshoot) ** 2 >= radius * radius) {
      this.addTip(at, a, b);
    } else if (join === Join.Round) {
      const straight = this.isStraight(before, at) && this.isStraight(at, after);
      if (!straight) this.addSide(at, a);
      this.addArc(at, a, b, 1, straight);
      if (!straight) this.addSide(at, b);
    } else {
      const mitred = join !== Join.Bevel && halfCosSquared * miterLimit * miterLimit >= 1;
      if (!mitred || !this.isStraight(before, at)) this.addSide(at, a);
      if (mitred) this.addTip(at, a, b);
      else if (join === Join.MiterClip) this.addCutTip(at, a, b, Math.sqrt(halfCosSquared));
      if (!mitred || !this.isStraight(at, after)) this.addSide(at, b);
    }
  }

  /**
   * Ends both edges of an inner corner where they cross, if that is safe. It takes one winding from the kite between
   * the crossing and the vertex, so both links must cover the kite; and the kites of a ring must not all overlap.
   */
  private cutCorner(before: number, at: number, after: number, closesRing: boolean): boolean {
    const { vertices, offset, arrive, leave } = this;
    const a = at + arrive,
      b = at + leave;
    const ax = vertices[a],
      ay = vertices[a + 1],
      bx = vertices[b],
      by = vertices[b + 1];
    const sin = ay * bx - ax * by,
      cos = ax * bx + ay * by;

    const inX = vertices[at + X] - vertices[before + X] + offset * (ay - vertices[before + leave + 1]);
    const inY = vertices[at + Y] - vertices[before + Y] - offset * (ax - vertices[before + leave]);
    const outX = vertices[after + X] - vertices[at + X] + offset * (vertices[after + arrive + 1] - by);
    const outY = vertices[after + Y] - vertices[at + Y] - offset * (vertices[after + arrive] - bx);
    const way = offset > 0 ? 1 : -1;
    const inLength = way * (inX * ax + inY * ay),
      outLength = way * (outX * bx + outY * by);
    const depth = this.radius * sin;
    if (depth > inLength || depth > outLength) return false;
    if (cos > 0 && depth < this.tolerance / 4) {
      // The edges are too nearly parallel to intersect, and their tangents will do.
      this.addTip(at, a, b);
      return true;
    }

    // The crossing, as a share of each edge from the corner.
    const gapX = offset * (by - ay),
      gapY = offset * (ax - bx);
    const inverse = 1 / (inX * outY - inY * outX);
    const back = (gapY * outX - gapX * outY) * inverse,
      on = (gapX * inY - gapY * inX) * inverse;
    if (!(back >= 0 && back <= 1 && on >= 0 && on <= 1)) return false;

    if (this.lastCut + Math.max(depth, back * inLength) < inLength) this.cutsOverlap = false;
    if (closesRing && this.cutsOverlap) return false;
    this.lastCut = Math.max(depth, on * outLength);
    this.out.add(vertices[at + X] + offset * ay - back * inX, vertices[at + Y] - offset * ax - back * inY);
    return true;
  }

  /** The outer side of a turn on the spot. */
  private pivot(from: number, to: number): void {
    const { vertices } = this;
    const a = from + this.leave,
      b = to + this.arrive;
    if (vertices[a] * vertices[b + 1] >= vertices[a + 1] * vertices[b]) this.addArc(from, a, b, 1, false);
  }

  /** On the inside of a bend tighter than the radius, the pen's two positions cross, and its tip runs backwards. */
  private pensCross(from: number, to: number): boolean {
    const { vertices, offset } = this;
    const a = from + this.leave,
      b = to + this.arrive;
    const ax = vertices[a],
      ay = vertices[a + 1],
      bx = vertices[b],
      by = vertices[b + 1];
    const sin = ay * bx - ax * by;
    // An exact about-turn has no inside of its own, so the side coming back takes that part.
    if (sin < 0 || (sin === 0 && (offset > 0 || ax * bx + ay * by > 0))) return false;

    // How far the link advances along each tangent, and how far the turn takes the tip back.
    const dx = vertices[to + X] - vertices[from + X],
      dy = vertices[to + Y] - vertices[from + Y];
    const way = offset > 0 ? 1 : -1;
    const advanceA = way * (dx * ax + dy * ay),
      advanceB = way * (dx * bx + dy * by);
    const retreat = this.radius * sin;
    if (advanceA > retreat || advanceB > retreat) return false;
    if (retreat - advanceB < this.tolerance / 4 && ax * bx + ay * by > 0) return false;
    const reach = advanceB > 0 ? (way * advanceB) / sin : 0;
    this.crossX = vertices[from + X] + reach * ay;
    this.crossY = vertices[from + Y] - reach * ax;
    return true;
  }

  /**
   * Traces a whole run of links whose pens cross, and gives the vertex that its last link leaves. The side follows the
   * crossings, then goes round the part beyond them the other way, so that it winds like the rest.
   */
  private fold(first: number, last: number, second: number): number {
    const step = this.offset > 0 ? STRIDE : -STRIDE;
    const { out } = this;
    const firstCrossing = out.pointCount;
    let from = first,
      to = second;
    out.add(this.crossX, this.crossY);
    while (from !== last && to !== last && this.isSmooth(to) && this.pensCross(to, to + step)) {
      out.add(this.crossX, this.crossY);
      from = to;
      to += step;
    }
    if (this.allRound) return from;

    const crossingsEnd = out.pointCount;
    this.addSide(to, to + this.arrive);
    for (let at = from, after = to; at !== first - step; after = at, at -= step) {
      if (this.linkBetween(at, after) === Link.Pivot) this.addArc(at, after + this.arrive, at + this.leave, 1, false);
      this.addSide(at, at + this.leave);
    }
    for (let i = firstCrossing; i < crossingsEnd; i++) out.add(out.coords[2 * i], out.coords[2 * i + 1]);
    return from;
  }

  private isSmooth(at: number): boolean {
    const { vertices } = this;
    return vertices[at + ARRIVE] === vertices[at + LEAVE] && vertices[at + ARRIVE + 1] === vertices[at + LEAVE + 1];
  }

  /** From this side's last point up to, but without, the other side's first. */
  private cap(at: number): void {
    const { vertices, offset, out } = this;
    const { cap } = this.style;
    const a = at + this.arrive;
    if (cap !== Cap.Square || !this.isStraight(offset > 0 ? at - STRIDE : at + STRIDE, at)) this.addSide(at, a);
    if (cap === Cap.Round) {
      this.addArc(at, a, a, -1, false);
    } else if (cap === Cap.Square) {
      const aheadX = offset * vertices[a],
        aheadY = offset * vertices[a + 1];
      out.add(vertices[at + X] + aheadX + aheadY, vertices[at + Y] + aheadY - aheadX);
      out.add(vertices[at + X] + aheadX - aheadY, vertices[at + Y] + aheadY + aheadX);
    }
  }

  /** The end of the pen at a vertex, for the tangent stored at `tangent`. */
  private addSide(at: number, tangent: number): void {
    const { vertices, offset } = this;
    this.out.add(vertices[at + X] + offset * vertices[tangent + 1], vertices[at + Y] - offset * vertices[tangent]);
  }

  /** Where the sides along two tangents meet. */
  private addTip(at: number, a: number, b: number): void {
    const { vertices } = this;
    const sumX = vertices[a] + vertices[b],
      sumY = vertices[a + 1] + vertices[b + 1];
    const scale = (2 * this.offset) / (sumX * sumX + sumY * sumY);
    this.out.add(vertices[at + X] + scale * sumY, vertices[at + Y] - scale * sumX);
  }

  /** Where the sides along two tangents cross the line that cuts their miter off at the limit. */
  private addCutTip(at: number, a: number, b: number, halfCos: number): void {
    const { vertices: v, offset, out } = this;
    const ahead = (this.style.miterLimit - halfCos) / Math.sqrt(1 - halfCos * halfCos);
    out.add(v[at + X] + offset * (v[a + 1] + ahead * v[a]), v[at + Y] - offset * (v[a] - ahead * v[a + 1]));
    out.add(v[at + X] + offset * (v[b + 1] - ahead * v[b]), v[at + Y] - offset * (v[b] + ahead * v[b + 1]));
  }

  /**
   * The points between the side points of tangent `a` and of `sign` times tangent `b`, anticlockwise. With `outside`,
   * the polygon touches the circle from without. It then carries on the straight edges at its ends, and saves a point.
   */
  private addArc(at: number, a: number, b: number, sign: number, outside: boolean): void {
    const { vertices, radius, tolerance, out } = this;
    const ax = vertices[a],
      ay = vertices[a + 1],
      bx = vertices[b],
      by = vertices[b + 1];
    const turnCos = Math.max(-1, Math.min(1, sign * (ax * bx + ay * by)));
    // A chord across the angle w strays by less than r w² / 8, and a corner by about r w² / 8 (1 + w² / 9).
    const seen = this.view === undefined || this.view.holds(vertices[at + X], vertices[at + Y]);
    const finest = Math.sqrt((8 * tolerance) / (outside ? radius + tolerance : radius));
    const widest = seen ? Math.min(QUARTER_TURN, finest) : QUARTER_TURN;
    const widestCos = 1 - (widest * widest) / 2 + (widest * widest * widest * widest) / 24;
    if (!outside && turnCos >= widestCos) return;

    // Most arcs have two steps, which need no trigonometry. `tan` is of half a step.
    const halfCos = Math.sqrt((1 + turnCos) / 2);
    let steps = 2;
    let tan = Math.sqrt((1 - halfCos) / (1 + halfCos));
    if (halfCos < widestCos) {
      const angle = Math.acos(turnCos);
      steps = Math.ceil(angle / widest);
      tan = Math.tan(angle / steps / 2);
    }
    const cos = (1 - tan * tan) / (1 + tan * tan),
      sin = (2 * tan) / (1 + tan * tan);
    let x = this.offset * (outside ? ay + tan * ax : ay);
    let y = this.offset * (outside ? tan * ay - ax : -ax);
    if (outside) out.add(vertices[at + X] + x, vertices[at + Y] + y);
    for (let step = 1; step < steps; step++) {
      const turnedX = x * cos - y * sin;
      y = x * sin + y * cos;
      x = turnedX;
      out.add(vertices[at + X] + x, vertices[at + Y] + y);
    }
  }
}
