// The end of the pen that traces one side of a stroke: what it draws at joins and caps. Tangents are unit vectors that
// point the way it is going, it lies to their right, and at a corner `a` arrives and `b` leaves.
import { Cap, Join } from '../../shared/stroke-ends';
import { view } from '../box';
import { along, dot, negated, plus, point, Point, squared, swapped, turned } from '../points';
import { polygons } from '../polygons';
import { style } from './style';

const QUARTER_TURN = Math.PI / 2;

@unmanaged
class Nib {
  /** The radius, and its negative. */
  private toRight: Point;
  radius: f64;
  tolerance: f64;
  // A miter's tip is the radius over the cosine of half the turn from its vertex. These are the least squares of that
  // cosine at which the tip will do for any join, and at which it is the join between two lines.
  leastForAnyTip: f64;
  leastForLineTip: f64;
  /** The widest step of a polygon within a circle, and of one around it. */
  private innerStep: f64;
  private outerStep: f64;
  /** Whether nothing drawn about a vertex outside the view can be seen. */
  private hides: bool;
  /** Whether no arc may fall short of its circle, because that would add to the error of thinning. */
  staysOutside: bool;

  /** About how many points one cap takes. */
  get pointsPerCap(): f64 {
    return style.cap == Cap.Round ? 1 + Math.PI / this.innerStep : 2;
  }

  configure(tolerance: f64, hides: bool): void {
    const radius = (this.radius = style.width / 2);
    this.toRight = point(radius, -radius);
    this.tolerance = tolerance;
    this.hides = hides;
    const halfCos = radius / (radius + (style.join == Join.Round ? tolerance : tolerance / 2));
    const mitres = style.join == Join.Miter || style.join == Join.MiterClip;
    this.leastForAnyTip = halfCos * halfCos;
    this.leastForLineTip = min(this.leastForAnyTip, mitres ? 1 / (style.miterLimit * style.miterLimit) : 1);
    // A chord across the angle w strays by less than r w² / 8, and a corner by about r w² / 8 (1 + w² / 9).
    this.innerStep = min(QUARTER_TURN, sqrt((8 * tolerance) / radius));
    this.outerStep = min(QUARTER_TURN, sqrt((8 * tolerance) / (radius + tolerance)));
  }

  /** For a pen so wide that no arc of it is in view. */
  coarsenArcs(): void {
    this.innerStep = this.outerStep = QUARTER_TURN;
  }

  /** From the spine to the nib. */
  across(tangent: Point): Point {
    return f64x2.mul(swapped(tangent), this.toRight);
  }

  addSide(at: Point, tangent: Point): void {
    polygons.add(plus(at, this.across(tangent)));
  }

  /** Where the sides along two tangents meet. */
  addTip(at: Point, a: Point, b: Point): void {
    const sum = plus(a, b);
    polygons.add(along(at, this.across(sum), 2 / squared(sum)));
  }

  /** The outer side of a corner. The edge along a straight link needs no end of its own if the join carries it on. */
  addJoin(at: Point, a: Point, b: Point, straightIn: bool, straightOut: bool): void {
    const halfCosSquared = squared(plus(a, b)) / 4;
    if (halfCosSquared >= this.leastForAnyTip) {
      this.addTip(at, a, b);
      return;
    }
    const mitred = halfCosSquared >= this.leastForLineTip;
    const round = style.join == Join.Round;
    const carriesOn = round
      ? straightIn && straightOut
      : style.join != Join.Bevel && (mitred || style.join == Join.MiterClip);
    if (!carriesOn || !straightIn) this.addSide(at, a);
    if (mitred) {
      this.addTip(at, a, b);
    } else if (carriesOn) {
      // Most round joins need only two steps, which make a miter cut off at the radius.
      const halfCos = sqrt(halfCosSquared);
      if (round && (1 + halfCos) / 2 < this.leastForAnyTip) this.addArc(at, a, b, true);
      else this.addCutTip(at, a, b, halfCos, round ? 1 : style.miterLimit);
    } else if (round) {
      this.addArc(at, a, b, false);
    }
    if (!carriesOn || !straightOut) this.addSide(at, b);
  }

  /**
   * From this side's last point up to, but without, the other side's first.
   * @outOfLine
   */
  addCap(at: Point, a: Point, straightIn: bool): void {
    if (style.cap != Cap.Square || !straightIn) this.addSide(at, a);
    if (style.cap == Cap.Round) {
      this.addArc(at, a, negated(a), false);
    } else if (style.cap == Cap.Square) {
      const ahead = along(at, a, this.radius);
      this.addSide(ahead, a);
      this.addSide(ahead, negated(a));
    }
  }

  /**
   * The points between the side points of two tangents, anticlockwise. With `carriesOn`, the polygon touches the circle
   * from without. It then carries on the straight edges at its ends, and saves a point.
   * @outOfLine
   */
  addArc(at: Point, a: Point, b: Point, carriesOn: bool): void {
    const outside = carriesOn || this.staysOutside;
    const turnCos = max(min(dot(a, b), 1), -1);
    const widest = this.hides && !view.holds(at) ? QUARTER_TURN : outside ? this.outerStep : this.innerStep;
    const widestCos = 1 - (widest * widest) / 2 + (widest * widest * widest * widest) / 24;
    if (!outside && turnCos >= widestCos) return;

    // Two steps need no trigonometry. `tan` is of half a step.
    const halfCos = sqrt((1 + turnCos) / 2);
    let steps = 2;
    let tan = sqrt((1 - halfCos) / (1 + halfCos));
    if (halfCos < widestCos && widest < QUARTER_TURN) {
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

  /** Where the sides along two tangents cross the line that cuts their miter off at `limit` times the radius. */
  private addCutTip(at: Point, a: Point, b: Point, halfCos: f64, limit: f64): void {
    const ahead = (this.radius * (limit - halfCos)) / sqrt(1 - halfCos * halfCos);
    this.addSide(along(at, a, ahead), a);
    this.addSide(along(at, b, -ahead), b);
  }
}

export const nib = changetype<Nib>(memory.data(offsetof<Nib>(), 16));
