// Flattening that copes with any curve and any pen: the piece in hand in, chords between points on it out. They are spaced
// by an estimate. Each is then measured, and a miss is split. Throughout, `stroked` is a literal.
import { addressOf, Buffer, offsetBy } from '../buffer';
import { piece } from '../curves/cubic';
import { endPen, Pen, startPen } from '../curves/pen';
import { curve } from '../curves/polynomial';
import { add, all } from '../lanes';
import { cross, dot, lengthOf, minus, normalised, plus, Point, squared, taxicab } from '../points';
import { spacing } from './spacing';

/** The share of the tolerance that the estimate aims for, so that few chords miss. */
const AIM = 0.97;
/** Errors below this share of a curve's size are lost in rounding. */
const PRECISION = 256 * f64.EPSILON;
/** Two chords stray about a quarter as far as one, so a curve that misses by less than this factor is just halved. */
const NEAR_MISS: f64 = 3;
/** The radius, in tolerances, up to which a pen magnifies nothing. */
const NARROW_PEN: f64 = 16;
/** Keeps a divisor from being zero. */
const NOT_ZERO = 1e-300;
export const SAMPLE_BYTES: isize = 48;

/** The end of a chord. */
@unmanaged
export class Sample {
  /** From the curve's start. */
  offset: Point;
  velocity: Point;
  t: f64;
  /** Whether the chord is a mere speck across which the tangent turns sharply, as at a cusp. */
  isKink: bool;

  get previous(): Sample {
    return offsetBy<Sample>(this, -SAMPLE_BYTES);
  }

  get next(): Sample {
    return offsetBy<Sample>(this, SAMPLE_BYTES);
  }

  evaluate(t: f64): void {
    this.offset = curve.offset(t);
    this.velocity = curve.velocity(t);
    this.t = t;
    this.isKink = false;
  }
}

/** Samples, of which the first is the curve's start and ends no chord. */
@unmanaged
class Chords extends Buffer {
  tolerance: f64;
  /** Half the width of the stroke whose two sides must also stay within the tolerance. */
  radius: f64;
  /** Whether the stroke has flat caps or joins, which can lay bare the folds inside its tight bends. */
  showsFolds: bool;

  private dwarfed: bool;
  private allowed: f64;
  /** The size below which a part of the curve is not split again. */
  private speck: f64;

  get first(): Sample {
    return changetype<Sample>(this.start);
  }

  get last(): Sample {
    return changetype<Sample>(this.end - SAMPLE_BYTES);
  }

  /** Puts the pen on the end of a chord of the last stroke flattened. */
  place(sample: Sample, pen: Pen): void {
    if (sample == this.last) {
      pen.copy(endPen);
    } else {
      pen.at = plus(startPen.at, sample.offset);
      pen.aim(sample.velocity);
    }
  }

  /** Whether the pen is so much wider than a curve of this size that its folds make up the outline. */
  isDwarfed(size: f64): bool {
    return this.showsFolds && this.radius > max(size, NARROW_PEN * this.tolerance);
  }

  flatten(stroked: bool): void {
    const size = piece.size;
    this.load(size, stroked);
    this.end = this.start + 2 * SAMPLE_BYTES;
    this.first.evaluate(0);
    this.last.evaluate(1);
    const miss = this.strain(this.first, this.last, stroked);
    if (miss < 1) return;

    this.end -= SAMPLE_BYTES;
    if (miss < NEAR_MISS) this.advance(0.5, stroked);
    else this.spaceByCurvature(size + this.allowed, stroked);
    this.advance(1, stroked);
  }

  /** Adds all the chords but the last. */
  private spaceByCurvature(unit: f64, stroked: bool): void {
    const integral = spacing.integrate(stroked ? this.radius : 0, unit);
    const steps = max(2, <i32>ceil(integral * sqrt(unit / (8 * AIM * this.allowed))));
    let parameters = all(0);
    for (let step = 1; step < steps; step++) {
      if (step % 4 == 1)
        parameters = spacing.parametersAt(f32x4.div(add(all(<f32>step), f32x4(0, 1, 2, 3)), all(<f32>steps)));
      else parameters = v128.shuffle<u32>(parameters, parameters, 1, 2, 3, 0);
      const t = <f64>f32x4.extract_lane(parameters, 0);
      if (t > this.last.t && t < 1) this.advance(t, stroked);
    }
  }

  private load(size: f64, stroked: bool): void {
    curve.set(piece);
    const noise = PRECISION * size;
    this.allowed = max(this.tolerance, noise);
    this.speck = 2 * this.allowed;
    if (!stroked) return;
    // A wide pen magnifies whatever the tangent does within a speck.
    this.speck = max(noise, this.speck * min(1, (NARROW_PEN * this.allowed) / this.radius));
    this.dwarfed = this.isDwarfed(size);
    // The tip of a fold can be cut short both along the pen and across it, so each error gets half of the tolerance.
    if (this.dwarfed) this.allowed /= 2;
  }

  /** Adds chords up to a parameter: nearly always just one. */
  private advance(t: f64, stroked: bool): void {
    const sample = changetype<Sample>(this.take(SAMPLE_BYTES));
    sample.evaluate(t);
    if (!(this.strain(sample.previous, sample, stroked) < 1)) this.splitLast(stroked);
  }

  /** @outOfLine */
  private splitLast(stroked: bool): void {
    const target = this.last.t;
    let keptBytes = this.bytes;
    for (;;) {
      const to = this.last,
        from = to.previous;
      if (!this.fits(from, to, stroked)) {
        if (!this.isSpeck(from, to)) {
          to.evaluate((from.t + to.t) / 2);
          continue;
        }
        to.isKink = true;
        keptBytes = this.bytes + SAMPLE_BYTES;
      }
      // Halving towards a sharp bend leaves a trail of needlessly short chords, unless each tries to absorb the last.
      if (this.bytes > keptBytes && this.fits(from.previous, to, stroked)) {
        from.evaluate(to.t);
        this.end = addressOf(to);
      }
      if (this.last.t == target) return;
      changetype<Sample>(this.take(SAMPLE_BYTES)).evaluate(target);
    }
  }

  /** @outOfLine */
  private fits(from: Sample, to: Sample, stroked: bool): bool {
    return this.strain(from, to, stroked) < 1;
  }

  /** Whether the control polygon between two samples is so small that any chord will do. */
  private isSpeck(from: Sample, to: Sample): bool {
    const handles = ((to.t - from.t) / 3) * (taxicab(from.velocity) + taxicab(to.velocity));
    return !(taxicab(minus(to.offset, from.offset)) + handles > this.speck);
  }

  /** The error of the chord between two samples, in tolerances. It is NaN at a cusp, where no chord fits. */
  private strain(from: Sample, to: Sample, stroked: bool): f64 {
    const third = (to.t - from.t) * (1.0 / 3);
    const chord = minus(to.offset, from.offset),
      leaving = from.velocity,
      arriving = to.velocity;
    const chordSquared = squared(chord);
    const length = sqrt(chordSquared);

    // Errors are kept multiplied by the chord's length, which saves dividing.
    // For w from -1 to 1, the curve lies (1 - w²) (bulge + skew w) to the side. This bounds that within 3%.
    const side0 = cross(chord, leaving),
      side1 = cross(arriving, chord);
    const bulge = abs(side0 + side1),
      skew = abs(side0 - side1);
    let error = 0.375 * third * (bulge + skew * (skew / (2.598 * skew + 2.2 * bulge + NOT_ZERO)));

    // Control points beyond the chord's ends can carry the curve past them.
    const advance0 = dot(chord, leaving),
      advance1 = dot(chord, arriving);
    const ahead0 = third * advance0,
      ahead1 = third * advance1;
    const overshoot = max(-min(ahead0, ahead1), max(ahead0, ahead1) - chordSquared);
    error += 0.75 * max(overshoot, 0);

    if (stroked) {
      // A pen that leans by an angle a from square with the chord falls short of its side by r (1 - cos a).
      const cos0 = from.t == 0 ? dot(chord, startPen.tangent) : advance0 / lengthOf(leaving);
      const cos1 = to.t == 1 ? dot(chord, endPen.tangent) : advance1 / lengthOf(arriving);
      const doublesBack =
        overshoot > 0 && ahead0 * ahead1 > 0 && ahead0 + ahead1 - sqrt(ahead0 * ahead1) > chordSquared;
      error += this.radius * (doublesBack ? 2 * length : length - min(cos0, cos1));
      if (this.dwarfed && error < this.allowed * length) error = max(error, length * this.overrun(from, to));
    }
    return error / (this.allowed * length);
  }

  /**
   * How far the pen gets outside the space between its positions at two samples. That is greatest at one of its tips,
   * or where those two positions cross.
   * @outOfLine
   */
  private overrun(from: Sample, to: Sample): f64 {
    const radius = this.radius;
    const facing = from.t == 0 ? startPen.tangent : normalised(from.velocity);
    // The point at s across a pen lies `advance + s turn` ahead of the first pen.
    const advance = dot(minus(to.offset, from.offset), facing);
    const turn = cross(facing, to.t == 1 ? endPen.tangent : normalised(to.velocity));
    const crossing = abs(advance) < radius * abs(turn) ? -advance / turn : radius;
    let worst: f64 = 0;
    for (let share = 0.25; share < 1; share += 0.25) {
      const t = from.t + share * (to.t - from.t);
      const advanced = dot(minus(curve.offset(t), from.offset), facing);
      const turned = cross(facing, normalised(curve.velocity(t)));
      if (isNaN(turned)) continue;
      const right = beyond(advanced + radius * turned, advance + radius * turn);
      const left = beyond(advanced - radius * turned, advance - radius * turn);
      worst = max(max(worst, max(left, right)), beyond(advanced + crossing * turned, advance + crossing * turn));
    }
    return worst;
  }
}

export const chords = changetype<Chords>(memory.data(offsetof<Chords>(), 16));

/** How far `value` lies outside the range between 0 and `limit`. */
function beyond(value: f64, limit: f64): f64 {
  return max(value - max(limit, 0), min(limit, 0) - value);
}
