// Where a curve's chords should end. A chord of length s on a curve of curvature k strays by k s² / 8, so the fewest
// chords share the integral of √k equally. It is only an estimate, so floats will do: eight intervals are two vectors.
import { Point, times, xOf, yOf } from './points';
import { curve } from './polynomial';

const INTERVALS: f32 = 8;
/** Keeps a divisor from being zero. */
const NOT_ZERO: f32 = 1e-30;

@unmanaged
export class Spacing {
  /** The integral up to each interval. */
  private earlyStarts: v128;
  private lateStarts: v128;
  /** The reciprocal of the integral over each. */
  private earlyRates: v128;
  private lateRates: v128;
  private total: f32;

  /**
   * Integrates √(k (1 + r k)) along `curve`: the outer side of a stroke is 1 + r k times as long. `unit` is a length of
   * about the curve's size, which keeps the floats within their range.
   */
  integrate(radius: f64, unit: f64): f64 {
    const scale = 1 / unit;
    const a = times(curve.a, 3 * scale),
      b = times(curve.b, 2 * scale),
      c = times(curve.c, scale);
    const early = weights(f32x4(0.0625, 0.1875, 0.3125, 0.4375), a, b, c, <f32>(radius * scale));
    const late = weights(f32x4(0.5625, 0.6875, 0.8125, 0.9375), a, b, c, <f32>(radius * scale));
    const earlyEnds = runningSums(early);
    const lateEnds = f32x4.add(runningSums(late), v128.shuffle<u32>(earlyEnds, earlyEnds, 3, 3, 3, 3));
    this.earlyStarts = f32x4.sub(earlyEnds, early);
    this.lateStarts = f32x4.sub(lateEnds, late);
    this.earlyRates = f32x4.div(f32x4.splat(1), early);
    this.lateRates = f32x4.div(f32x4.splat(1), late);
    this.total = f32x4.extract_lane(lateEnds, 3);
    return (this.total * sqrt(unit)) / INTERVALS;
  }

  /** The parameter at which the integral reaches a share of its whole. */
  parameterAt(share: f32): f64 {
    const wanted = f32x4.splat(share * this.total);
    const passed = f32x4.add(
      sharesPassed(wanted, this.earlyStarts, this.earlyRates),
      sharesPassed(wanted, this.lateStarts, this.lateRates),
    );
    return f32x4.extract_lane(runningSums(passed), 3) * (1 / INTERVALS);
  }
}

export const spacing = changetype<Spacing>(memory.data(offsetof<Spacing>(), 16));

/** The integrand at four parameters, on a curve whose velocity is (a t + b) t + c. */
function weights(t: v128, a: Point, b: Point, c: Point, radius: f32): v128 {
  const atX = f32x4.mul(floats(xOf(a)), t),
    atY = f32x4.mul(floats(yOf(a)), t);
  const innerX = f32x4.add(atX, floats(xOf(b))),
    innerY = f32x4.add(atY, floats(yOf(b)));
  const dx = f32x4.add(f32x4.mul(innerX, t), floats(xOf(c))),
    dy = f32x4.add(f32x4.mul(innerY, t), floats(yOf(c)));
  const speedSquared = f32x4.add(f32x4.add(f32x4.mul(dx, dx), f32x4.mul(dy, dy)), f32x4.splat(NOT_ZERO));
  const bending = f32x4.sub(f32x4.mul(dx, f32x4.add(innerY, atY)), f32x4.mul(dy, f32x4.add(innerX, atX)));
  const turnRate = f32x4.div(f32x4.abs(bending), speedSquared);
  // Next to a cusp the rate has no bound, but the turn in one interval does.
  const sweepRate = f32x4.pmin(turnRate, f32x4.splat(INTERVALS));
  const swept = f32x4.add(f32x4.mul(f32x4.mul(sweepRate, sweepRate), f32x4.splat(radius)), f32x4.splat(NOT_ZERO));
  return f32x4.sqrt(f32x4.add(f32x4.mul(turnRate, f32x4.sqrt(speedSquared)), swept));
}

function floats(value: f64): v128 {
  return f32x4.splat(<f32>value);
}

/** How much of each interval lies before the place where the integral is `wanted`. */
function sharesPassed(wanted: v128, starts: v128, rates: v128): v128 {
  // Floats that are not negative sort as their bits do.
  return i32x4.min_s(i32x4.max_s(f32x4.mul(f32x4.sub(wanted, starts), rates), f32x4.splat(0)), f32x4.splat(1));
}

/** Each lane plus those before it. */
function runningSums(lanes: v128): v128 {
  const zero = f32x4.splat(0);
  const pairs = f32x4.add(lanes, v128.shuffle<u32>(zero, lanes, 3, 4, 5, 6));
  return f32x4.add(pairs, v128.shuffle<u32>(zero, pairs, 2, 3, 4, 5));
}
