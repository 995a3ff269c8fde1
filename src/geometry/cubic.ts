/** The one kind of curve that is flattened and measured. Lines, quadratics and arcs are all put in this form. */
import type { Box } from './box.js';
import type { Pen } from './pen.js';

/** Five-point Gauss-Legendre quadrature on [0, 1]. */
const GAUSS_NODES = [0.046910077030668004, 0.23076534494715845, 0.5, 0.7692346550528415, 0.953089922969332];
const GAUSS_WEIGHTS = [
  0.11846344252809454, 0.23931433524968324, 0.28444444444444444, 0.23931433524968324, 0.11846344252809454,
];
/** Lengths are good to this share of the curve's size. */
const LENGTH_ERROR = 1e-11;
const MAX_NEWTON_STEPS = 40;

/** A cubic Bézier. Setting and halving give mirrored results, bit for bit, on mirrored input. */
export class Cubic {
  x0 = 0;
  y0 = 0;
  x1 = 0;
  y1 = 0;
  x2 = 0;
  y2 = 0;
  x3 = 0;
  y3 = 0;

  /** Reads two points, starting at `coords[at]` and `coords[end]`. */
  setLine(coords: Float64Array, at: number, end = at + 2): void {
    this.x0 = this.x1 = coords[at];
    this.y0 = this.y1 = coords[at + 1];
    this.x3 = this.x2 = coords[end];
    this.y3 = this.y2 = coords[end + 1];
  }

  /** Reads three points. */
  setQuad(coords: Float64Array, at: number): void {
    this.x0 = coords[at];
    this.y0 = coords[at + 1];
    this.x3 = coords[at + 4];
    this.y3 = coords[at + 5];
    this.x1 = this.x0 + (coords[at + 2] - this.x0) * (2 / 3);
    this.y1 = this.y0 + (coords[at + 3] - this.y0) * (2 / 3);
    this.x2 = this.x3 + (coords[at + 2] - this.x3) * (2 / 3);
    this.y2 = this.y3 + (coords[at + 3] - this.y3) * (2 / 3);
  }

  /** Reads four points. */
  setCubic(coords: Float64Array, at: number): void {
    this.x0 = coords[at];
    this.y0 = coords[at + 1];
    this.x1 = coords[at + 2];
    this.y1 = coords[at + 3];
    this.x2 = coords[at + 4];
    this.y2 = coords[at + 5];
    this.x3 = coords[at + 6];
    this.y3 = coords[at + 7];
  }

  reverse(): void {
    const { x0, y0, x1, y1 } = this;
    this.x0 = this.x3;
    this.y0 = this.y3;
    this.x1 = this.x2;
    this.y1 = this.y2;
    this.x2 = x1;
    this.y2 = y1;
    this.x3 = x0;
    this.y3 = y0;
  }

  /** True of just one of a curve and its reverse, unless they are the same. */
  runsBackwards(): boolean {
    if (this.x0 !== this.x3) return this.x0 > this.x3;
    if (this.y0 !== this.y3) return this.y0 > this.y3;
    return this.x1 === this.x2 ? this.y1 > this.y2 : this.x1 > this.x2;
  }

  /** Moves the first half into `first`, and keeps the second. */
  halve(first: Cubic): void {
    const middleX = (this.x1 + this.x2) / 2;
    const middleY = (this.y1 + this.y2) / 2;
    first.x0 = this.x0;
    first.y0 = this.y0;
    first.x1 = (this.x0 + this.x1) / 2;
    first.y1 = (this.y0 + this.y1) / 2;
    first.x2 = (first.x1 + middleX) / 2;
    first.y2 = (first.y1 + middleY) / 2;
    this.x2 = (this.x2 + this.x3) / 2;
    this.y2 = (this.y2 + this.y3) / 2;
    this.x1 = (this.x2 + middleX) / 2;
    this.y1 = (this.y2 + middleY) / 2;
    this.x0 = first.x3 = (first.x2 + this.x1) / 2;
    this.y0 = first.y3 = (first.y2 + this.y1) / 2;
  }

  /** Sets `box` around the control points. */
  hull(box: Box): void {
    box.set(this.x0, this.y0, this.x0, this.y0);
    box.include(this.x1, this.y1);
    box.include(this.x2, this.y2);
    box.include(this.x3, this.y3);
  }

  /** Whether it has the form that `setLine` gives. */
  isLine(): boolean {
    return this.x0 === this.x1 && this.y0 === this.y1 && this.x2 === this.x3 && this.y2 === this.y3;
  }

  isPoint(): boolean {
    const { x0, y0 } = this;
    return x0 === this.x3 && y0 === this.y3 && x0 === this.x1 && y0 === this.y1 && x0 === this.x2 && y0 === this.y2;
  }

  /** The control polygon's length along the axes: at least the curve's length. */
  size(): number {
    const first = Math.abs(this.x1 - this.x0) + Math.abs(this.y1 - this.y0);
    const last = Math.abs(this.x3 - this.x2) + Math.abs(this.y3 - this.y2);
    return first + last + (Math.abs(this.x2 - this.x1) + Math.abs(this.y2 - this.y1));
  }

  /** The largest second difference, along the axes. n even steps stray by at most 3/4 of it over n². */
  bend(): number {
    const first = Math.abs(this.x0 + this.x2 - 2 * this.x1) + Math.abs(this.y0 + this.y2 - 2 * this.y1);
    const last = Math.abs(this.x1 + this.x3 - 2 * this.x2) + Math.abs(this.y1 + this.y3 - 2 * this.y2);
    return Math.max(first, last);
  }

  /** A quick test that may say no needlessly: the curve strays by at most 3/4 as much as its control points. */
  isWithinOfChord(distance: number): boolean {
    const { x0, y0, x3, y3 } = this;
    const dx = x3 - x0;
    const dy = y3 - y0;
    const squared = dx * dx + dy * dy;
    const across1 = dx * (this.y1 - y0) - dy * (this.x1 - x0);
    const across2 = dx * (this.y2 - y0) - dy * (this.x2 - x0);
    const allowed = (16 / 9) * distance * distance * squared;
    if (!(across1 * across1 < allowed && across2 * across2 < allowed)) return false;
    const along1 = dx * (this.x1 - x0) + dy * (this.y1 - y0);
    const along2 = dx * (this.x2 - x0) + dy * (this.y2 - y0);
    return along1 >= 0 && along2 >= 0 && along1 <= squared && along2 <= squared;
  }

  /** Likewise, for the chords to and from its middle. */
  isWithinOfTwoChords(distance: number): boolean {
    const allowed = ((16 / 3) * distance) ** 2;
    const first = (this.x0 + this.x2 - 2 * this.x1) ** 2 + (this.y0 + this.y2 - 2 * this.y1) ** 2;
    return first < allowed && (this.x1 + this.x3 - 2 * this.x2) ** 2 + (this.y1 + this.y3 - 2 * this.y2) ** 2 < allowed;
  }

  /** Puts the pen at the start, facing the first control point that lies elsewhere. */
  placeAtStart(pen: Pen): void {
    const { x0, y0 } = this;
    pen.moveTo(x0, y0);
    if (!pen.aim(this.x1 - x0, this.y1 - y0) && !pen.aim(this.x2 - x0, this.y2 - y0))
      pen.aim(this.x3 - x0, this.y3 - y0);
  }

  placeAtEnd(pen: Pen): void {
    const { x3, y3 } = this;
    pen.moveTo(x3, y3);
    if (!pen.aim(x3 - this.x2, y3 - this.y2) && !pen.aim(x3 - this.x1, y3 - this.y1))
      pen.aim(x3 - this.x0, y3 - this.y0);
  }

  /** Puts the pen at parameter `t`. At a cusp it keeps the tangent that it had. */
  place(t: number, pen: Pen): void {
    const { x0, y0 } = this;
    const u = 1 - t;
    const w1 = 3 * u * u * t,
      w2 = 3 * u * t * t,
      w3 = t * t * t;
    pen.x = x0 + (w1 * (this.x1 - x0) + w2 * (this.x2 - x0) + w3 * (this.x3 - x0));
    pen.y = y0 + (w1 * (this.y1 - y0) + w2 * (this.y2 - y0) + w3 * (this.y3 - y0));
    pen.aim(slope(x0, this.x1, this.x2, this.x3, t), slope(y0, this.y1, this.y2, this.y3, t));
  }

  /** The arc length between two parameters. */
  length(from: number, to: number): number {
    return this.refineLength(from, to, this.roughLength(from, to), LENGTH_ERROR * this.size());
  }

  /** The parameter at `distance` along the part from `from` to `to`, whose whole length is `length`. */
  parameterAt(distance: number, from: number, to: number, length: number): number {
    const allowed = 16 * LENGTH_ERROR * this.size();
    let low = from,
      high = to;
    let t = from + ((to - from) * distance) / length;
    for (let step = 0; step < MAX_NEWTON_STEPS; step++) {
      const excess = this.length(from, t) - distance;
      if (Math.abs(excess) <= allowed) break;
      if (excess > 0) high = t;
      else low = t;
      t -= excess / this.speed(t);
      if (!(t > low && t < high)) t = (low + high) / 2;
    }
    return t;
  }

  private refineLength(from: number, to: number, whole: number, allowed: number): number {
    const middle = (from + to) / 2;
    const first = this.roughLength(from, middle);
    const second = this.roughLength(middle, to);
    if (!(Math.abs(first + second - whole) > allowed)) return first + second;
    return this.refineLength(from, middle, first, allowed) + this.refineLength(middle, to, second, allowed);
  }

  private roughLength(from: number, to: number): number {
    let sum = 0;
    for (let i = 0; i < GAUSS_NODES.length; i++)
      sum += GAUSS_WEIGHTS[i] * this.speed(from + (to - from) * GAUSS_NODES[i]);
    return sum * (to - from);
  }

  private speed(t: number): number {
    const dx = slope(this.x0, this.x1, this.x2, this.x3, t);
    const dy = slope(this.y0, this.y1, this.y2, this.y3, t);
    return Math.sqrt(dx * dx + dy * dy);
  }
}

/** One coordinate's derivative. */
function slope(p0: number, p1: number, p2: number, p3: number, t: number): number {
  const u = 1 - t;
  return 3 * (u * u * (p1 - p0) + 2 * u * t * (p2 - p1) + t * t * (p3 - p2));
}
