// Elliptical arcs: an outline's arc in, a run of cubics out (specification 8.4 and appendix A).
import { Segment } from '../../shared/segments';
import { Buffer } from '../buffer';
import {
  along,
  both,
  lengthOf,
  minus,
  plus,
  point,
  Point,
  POINT_BYTES,
  pointAt,
  rightOf,
  sortsAfter,
  squared,
  times,
  turned,
  xOf,
  yOf,
} from '../points';

/** A cubic over a radians of the unit circle strays by less than this times a⁶, up to a quarter turn. */
const CUBIC_ERROR = 1.9e-5;
/** A quarter turn that rounding has widened is still one cubic. */
const WIDEST_CUBIC = 1.571;
/** More pieces than this would only chase rounding errors. */
const MAX_CUBICS = 256;
/** A flatter ellipse is taken as this flat, which keeps its solution finite and still looks like a line. */
const FLATTEST = 1e-30;
/** Rounding to float32 can leave a diameter this short, which would move the centre by the error's square root. */
const NEARLY_A_DIAMETER = 1 - 2 * <f64>f32.EPSILON;

/** After `approximate`: a start point, then three points for each cubic. */
export const arcPoints = changetype<Buffer>(memory.data(offsetof<Buffer>(), 16));

export function isLargeArc(segment: Segment): bool {
  return segment >= Segment.LargeAnticlockwiseArc;
}

export function isAnticlockwiseArc(segment: Segment): bool {
  return (segment & 1) != 0;
}

export function arcSegment(large: bool, anticlockwise: bool): Segment {
  return (large ? Segment.LargeAnticlockwiseArc : Segment.SmallAnticlockwiseArc) + (anticlockwise ? 0 : 1);
}

/**
 * The cosine and the sine of an angle.
 * @outOfLine
 */
export function directionOf(degrees: f64): Point {
  if (degrees == 0) return f64x2(1, 0);
  const angle = (degrees % 360) * (Math.PI / 180);
  return point(Math.cos(angle), Math.sin(angle));
}

/** An arc, solved from whichever end sorts first, so that it has the same points in both directions. */
@unmanaged
export class Arc {
  // The point at angle a is start + u (cos a - 1) + v sin a. Leaving out the centre keeps huge radii precise.
  start: Point;
  u: Point;
  v: Point;
  private end: Point;
  /** Of half of the angle that it sweeps. */
  halfSin: f64;
  halfCos: f64;
  large: bool;
  private reversed: bool;

  /** At least the solved ellipse's longer radius. */
  get radius(): f64 {
    return sqrt(squared(this.u) + squared(this.v));
  }

  /**
   * Reads a start point and the arc after it, as an outline has them. Gives false if the arc is drawn as a line.
   * @outOfLine
   */
  solve(points: usize): bool {
    const from = pointAt(points, 0),
      given = pointAt(points, 1),
      form = pointAt(points, 2),
      to = pointAt(points, 3);
    if (xOf(given) == 0 || yOf(given) == 0) return false;
    const radii = point(max(xOf(given), yOf(given) * FLATTEST), max(yOf(given), xOf(given) * FLATTEST));
    const axis = directionOf(xOf(form));
    const segment = <Segment>yOf(form);
    this.large = isLargeArc(segment);
    this.reversed = sortsAfter(from, to);
    this.start = this.reversed ? to : from;
    this.end = this.reversed ? from : to;
    const turn: f64 = isAnticlockwiseArc(segment) == this.reversed ? -1 : 1;

    // Half of the chord, in the space where the ellipse is the unit circle.
    const halfChord = f64x2.div(turned(times(minus(this.end, this.start), 0.5), xOf(axis), -yOf(axis)), radii);
    const half = lengthOf(halfChord);
    if (half == 0 || half == Infinity) return false;

    // Radii too short to span the chord grow until they do.
    const growth = half > NEARLY_A_DIAMETER ? half : 1;
    const halfSin = (this.halfSin = half / growth);
    const halfCos = (this.halfCos = sqrt(1 - halfSin * halfSin) * (this.large ? -1 : 1));
    const outwards = minus(times(rightOf(halfChord), turn * halfCos), times(halfChord, halfSin));
    const radial = times(f64x2.div(outwards, both(half)), growth);
    this.u = turned(f64x2.mul(radial, radii), xOf(axis), yOf(axis));
    this.v = turned(f64x2.mul(times(rightOf(radial), -turn), radii), xOf(axis), yOf(axis));
    return true;
  }

  /**
   * Fills `arcPoints` with cubics within `tolerance` of the solved arc, in the path's direction, and counts them.
   * @outOfLine
   */
  approximate(tolerance: f64): i32 {
    const sweep = 2 * (this.large ? Math.PI - Math.asin(this.halfSin) : Math.asin(this.halfSin));
    const widest = min(WIDEST_CUBIC, Math.cbrt(sqrt(tolerance / (CUBIC_ERROR * this.radius))));
    const count = max(1, <i32>min<f64>(MAX_CUBICS, ceil(sweep / widest)));
    const stepCos = Math.cos(sweep / count / 2),
      stepSin = Math.sin(sweep / count / 2);
    const handleLength = ((4.0 / 3) * stepSin) / (1 + stepCos);
    const stride = <isize>POINT_BYTES * (this.reversed ? -1 : 1);

    arcPoints.clear();
    arcPoints.take((1 + 3 * count) * POINT_BYTES);
    let at = arcCubic(this.reversed ? count : 0);
    let halfAngle = f64x2(1, 0);
    for (let i = 0; i <= count; i++) {
      const sin = 2 * yOf(halfAngle) * xOf(halfAngle);
      const drop = 2 * yOf(halfAngle) * yOf(halfAngle);
      const joint = i == count ? this.end : plus(this.start, along(times(this.v, sin), this.u, -drop));
      const handle = times(along(times(this.v, 1 - drop), this.u, -sin), handleLength);
      v128.store(at, joint);
      if (i > 0) v128.store(at - stride, minus(joint, handle));
      if (i < count) v128.store(at + stride, plus(joint, handle));
      at += 3 * stride;
      halfAngle = turned(halfAngle, stepCos, stepSin);
    }
    return count;
  }
}

export const arc = changetype<Arc>(memory.data(offsetof<Arc>(), 16));

/** The four points of one of the cubics that `approximate` made. */
export function arcCubic(index: i32): usize {
  return arcPoints.start + 3 * index * POINT_BYTES;
}
