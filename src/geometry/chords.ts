/**
 * Flattening: a cubic in, the ends of its chords out.
 *
 * A chord of length s on a curve of curvature k strays by k s² / 8, so the fewest chords share the integral of √k
 * equally. That integral is only estimated; each chord is then measured, and the rare miss is split.
 */
import { grownPoints } from './capacity.js';
import type { Cubic } from './cubic.js';
import { Pen } from './pen.js';

// One sample: its parameter, its position from the curve's start, the derivative, and whether a kink ends here.
const T = 0,
  X = 1,
  Y = 2,
  DX = 3,
  DY = 4,
  KINK = 5,
  STRIDE = 6;

/** Intervals in the estimate of the integral. */
const INTERVALS = 8;
/** The share of the tolerance that the estimate aims for, so that few chords miss. */
const AIM = 0.97;
/** Errors below this share of a curve's size are lost in rounding. */
const PRECISION = 2 ** -44;
/** Two chords stray about a quarter as far as one, so a curve that misses by less than this factor is just halved. */
const NEAR_MISS = 3;
/** The radius, in tolerances, up to which a pen magnifies nothing. */
const NARROW_PEN = 16;
/** Keeps a divisor from being zero. */
const NOT_ZERO = 1e-300;

export class Chords {
  tolerance = 0;
  /** Half the width of the stroke whose two sides must also stay within the tolerance; zero for a fill. */
  radius = 0;
  /** Whether the stroke has flat caps or joins, which can lay bare the folds inside its tight bends. */
  showsFolds = false;
  /** The number of chords. Chord i runs from sample i - 1 to sample i. */
  count = 0;

  private samples: Float64Array = new Float64Array(128 * STRIDE);
  private readonly integral = new Float64Array(INTERVALS + 1);
  private readonly start = new Pen();
  private readonly end = new Pen();
  private readonly first = new Pen();
  private readonly between = new Pen();
  private readonly last = new Pen();
  private allowed = 0;
  /** The size below which a part of the curve is not split again. */
  private speck = 0;
  /** Whether the pen is so much wider than the curve that its folds make up the outline. */
  private dwarfed = false;
  /** The two sides of the last comparison that `fits` made. */
  private lastError = 0;
  private lastAllowed = 0;
  // The curve, less its start point, is ((a t + b) t + c) t.
  private ax = 0;
  private ay = 0;
  private bx = 0;
  private by = 0;
  private cx = 0;
  private cy = 0;

  parameter(sample: number): number {
    return this.samples[sample * STRIDE + T];
  }

  offsetX(sample: number): number {
    return this.samples[sample * STRIDE + X];
  }

  offsetY(sample: number): number {
    return this.samples[sample * STRIDE + Y];
  }

  /** Whether a chord is a mere speck across which the tangent turns sharply, as at a cusp. */
  isKink(chord: number): boolean {
    return this.samples[chord * STRIDE + KINK] === 1;
  }

  /** Puts the pen on a sample of the last stroke flattened. */
  place(sample: number, pen: Pen): void {
    const { samples, start } = this;
    const at = sample * STRIDE;
    if (sample === 0 || sample === this.count) {
      pen.copy(sample === 0 ? start : this.end);
      return;
    }
    pen.moveTo(start.x + samples[at + X], start.y + samples[at + Y]);
    pen.aim(samples[at + DX], samples[at + DY]);
  }

  flatten(curve: Cubic): void {
    this.load(curve);
    this.count = 0;
    this.samples[T] = 0;
    this.evaluate(0);
    this.samples[STRIDE + T] = 1;
    this.evaluate(STRIDE);
    if (this.fits(0, STRIDE)) {
      this.count = 1;
      return;
    }

    if (this.lastError < NEAR_MISS * this.lastAllowed) {
      this.samples[STRIDE + T] = 0.5;
      this.advance();
    } else {
      this.spaceByCurvature();
    }
    this.samples[(this.count + 1) * STRIDE + T] = 1;
    this.advance();
  }

  /** Adds all the chords but the last. */
  private spaceByCurvature(): void {
    const { integral } = this;
    this.integrate();
    const steps = Math.max(2, Math.ceil(integral[INTERVALS] / Math.sqrt(8 * AIM * this.allowed)));
    const share = integral[INTERVALS] / steps;
    for (let step = 1, i = 0; step < steps && share > 0; step++) {
      const wanted = share * step;
      while (integral[i + 1] < wanted) i++;
      this.samples[(this.count + 1) * STRIDE + T] =
        (i + (wanted - integral[i]) / (integral[i + 1] - integral[i])) / INTERVALS;
      this.advance();
    }
  }

  private load(curve: Cubic): void {
    this.cx = 3 * (curve.x1 - curve.x0);
    this.cy = 3 * (curve.y1 - curve.y0);
    this.bx = 3 * (curve.x2 - curve.x1) - this.cx;
    this.by = 3 * (curve.y2 - curve.y1) - this.cy;
    this.ax = curve.x3 - curve.x0 - this.cx - this.bx;
    this.ay = curve.y3 - curve.y0 - this.cy - this.by;
    const size = curve.size();
    const noise = PRECISION * size;
    this.allowed = Math.max(this.tolerance, noise);
    this.speck = 2 * this.allowed;
    if (this.radius === 0) return;
    // A wide pen magnifies whatever the tangent does within a speck.
    this.speck = Math.max(noise, this.speck * Math.min(1, (NARROW_PEN * this.allowed) / this.radius));
    this.dwarfed = this.showsFolds && this.radius > Math.max(size, NARROW_PEN * this.allowed);
    // The tip of a fold can be cut short both along the pen and across it, so each error gets half of the tolerance.
    if (this.dwarfed) this.allowed /= 2;
    curve.placeAtStart(this.start);
    curve.placeAtEnd(this.end);
  }

  /** Accumulates √(k (1 + r k)) along the curve: the outer side of a stroke is 1 + r k times as long. */
  private integrate(): void {
    const { ax, ay, bx, by, cx, cy, radius, integral } = this;
    let sum = 0;
    for (let i = 0; i < INTERVALS; i++) {
      const t = (i + 0.5) / INTERVALS;
      const dx = (3 * ax * t + 2 * bx) * t + cx;
      const dy = (3 * ay * t + 2 * by) * t + cy;
      const speedSquared = dx * dx + dy * dy;
      if (speedSquared > 0) {
        const turnRate = Math.abs(dx * (6 * ay * t + 2 * by) - dy * (6 * ax * t + 2 * bx)) / speedSquared;
        // Next to a cusp the rate has no bound, but the turn in one interval does.
        const sweepRate = Math.min(turnRate, INTERVALS);
        sum += Math.sqrt(turnRate * Math.sqrt(speedSquared) + radius * sweepRate * sweepRate) / INTERVALS;
      }
      integral[i + 1] = sum;
    }
  }

  /** Adds chords up to the parameter written in the next free sample: nearly always just one. */
  private advance(): void {
    const target = this.parameter(this.count + 1);
    let kept = this.count * STRIDE;
    for (;;) {
      const last = this.count * STRIDE;
      const next = last + STRIDE;
      if (next + STRIDE === this.samples.length) this.samples = grownPoints(this.samples, STRIDE);
      const { samples } = this;
      this.evaluate(next);
      if (!this.fits(last, next)) {
        if (!this.isSpeck(last, next)) {
          samples[next + T] = (samples[last + T] + samples[next + T]) / 2;
          continue;
        }
        samples[next + KINK] = 1;
        kept = next;
      }
      // Halving towards a sharp bend leaves a trail of needlessly short chords, unless each tries to absorb the last.
      if (last > kept && this.fits(last - STRIDE, next))
        for (let i = 0; i < STRIDE; i++) samples[last + i] = samples[next + i];
      else this.count++;
      if (samples[next + T] === target) return;
      samples[(this.count + 1) * STRIDE + T] = target;
    }
  }

  /** Completes a sample from its parameter. */
  private evaluate(at: number): void {
    const { ax, ay, bx, by, cx, cy, samples } = this;
    const t = samples[at + T];
    samples[at + X] = ((ax * t + bx) * t + cx) * t;
    samples[at + Y] = ((ay * t + by) * t + cy) * t;
    samples[at + DX] = (3 * ax * t + 2 * bx) * t + cx;
    samples[at + DY] = (3 * ay * t + 2 * by) * t + cy;
    samples[at + KINK] = 0;
  }

  /** Whether the control polygon between two samples is so small that any chord will do. */
  private isSpeck(from: number, to: number): boolean {
    const { samples } = this;
    const third = (samples[to + T] - samples[from + T]) / 3;
    const chord = Math.abs(samples[to + X] - samples[from + X]) + Math.abs(samples[to + Y] - samples[from + Y]);
    const leaving = Math.abs(samples[from + DX]) + Math.abs(samples[from + DY]);
    const arriving = Math.abs(samples[to + DX]) + Math.abs(samples[to + DY]);
    return !(chord + third * (leaving + arriving) > this.speck);
  }

  /** Measures the chord between two samples. Errors are kept multiplied by its length, which saves dividing. */
  private fits(from: number, to: number): boolean {
    const { samples } = this;
    const third = (samples[to + T] - samples[from + T]) * (1 / 3);
    const dx = samples[to + X] - samples[from + X],
      dy = samples[to + Y] - samples[from + Y];
    const leaveX = samples[from + DX],
      leaveY = samples[from + DY],
      arriveX = samples[to + DX],
      arriveY = samples[to + DY];
    const squared = dx * dx + dy * dy;

    // For w from -1 to 1, the curve lies (1 - w²) (bulge + skew w) to the side. This bounds that within 3%.
    const side0 = dx * leaveY - dy * leaveX,
      side1 = dy * arriveX - dx * arriveY;
    const bulge = Math.abs(side0 + side1),
      skew = Math.abs(side0 - side1);
    let error = 0.375 * third * (bulge + skew * (skew / (2.598 * skew + 2.2 * bulge + NOT_ZERO)));

    // Control points beyond the chord's ends can carry the curve past them.
    const ahead0 = third * (dx * leaveX + dy * leaveY),
      ahead1 = third * (dx * arriveX + dy * arriveY);
    const overshoots = ahead0 < 0 || ahead1 < 0 || ahead0 > squared || ahead1 > squared;
    if (overshoots) error += 0.75 * Math.max(-ahead0, -ahead1, ahead0 - squared, ahead1 - squared);

    const length = Math.sqrt(squared);
    if (this.radius > 0) {
      // A pen that leans by an angle a from square with the chord falls short of its side by r (1 - cos a).
      // At a cusp the cosine is NaN, and no chord fits.
      const { start, end } = this;
      const cos0 =
        from === 0
          ? dx * start.tx + dy * start.ty
          : (dx * leaveX + dy * leaveY) / Math.sqrt(leaveX * leaveX + leaveY * leaveY);
      const cos1 =
        samples[to + T] === 1
          ? dx * end.tx + dy * end.ty
          : (dx * arriveX + dy * arriveY) / Math.sqrt(arriveX * arriveX + arriveY * arriveY);
      const doublesBack = overshoots && ahead0 * ahead1 > 0 && ahead0 + ahead1 - Math.sqrt(ahead0 * ahead1) > squared;
      error += this.radius * (doublesBack ? 2 * length : length - Math.min(cos0, cos1));
      if (this.dwarfed && error < this.allowed * length) error = Math.max(error, length * this.overrun(from, to));
    }
    this.lastError = error;
    this.lastAllowed = this.allowed * length;
    return error < this.lastAllowed;
  }

  /**
   * How far the pen gets outside the space between its positions at two samples. That is greatest at one of its tips,
   * or where those two positions cross.
   */
  private overrun(from: number, to: number): number {
    const { ax, ay, bx, by, cx, cy, radius, samples, first, last, between } = this;
    this.placeAt(from, first);
    this.placeAt(to, last);
    // The point at s across a pen lies `advance + s turn` ahead of the first pen.
    const advance = (last.x - first.x) * first.tx + (last.y - first.y) * first.ty;
    const turn = first.tx * last.ty - first.ty * last.tx;
    const crossing = Math.abs(advance) < radius * Math.abs(turn) ? -advance / turn : radius;
    let worst = 0;
    for (let share = 0.25; share < 1; share += 0.25) {
      const t = samples[from + T] + share * (samples[to + T] - samples[from + T]);
      between.moveTo(((ax * t + bx) * t + cx) * t, ((ay * t + by) * t + cy) * t);
      if (!between.aim((3 * ax * t + 2 * bx) * t + cx, (3 * ay * t + 2 * by) * t + cy)) continue;
      const advanced = (between.x - first.x) * first.tx + (between.y - first.y) * first.ty;
      const turned = first.tx * between.ty - first.ty * between.tx;
      worst = Math.max(
        worst,
        beyond(advanced + radius * turned, advance + radius * turn),
        beyond(advanced - radius * turned, advance - radius * turn),
        beyond(advanced + crossing * turned, advance + crossing * turn),
      );
    }
    return worst;
  }

  /** Puts the pen on a sample that may not have been accepted yet, measuring from the curve's start. */
  private placeAt(at: number, pen: Pen): void {
    const { samples } = this;
    pen.copy(at === 0 ? this.start : this.end);
    pen.moveTo(samples[at + X], samples[at + Y]);
    if (at > 0 && samples[at + T] < 1) pen.aim(samples[at + DX], samples[at + DY]);
  }
}

/** How far `value` lies outside the range between 0 and `limit`. */
function beyond(value: number, limit: number): number {
  return Math.max(value - Math.max(limit, 0), Math.min(limit, 0) - value);
}
