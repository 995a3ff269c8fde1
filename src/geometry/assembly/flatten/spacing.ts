// Where a curve's chords should end. A chord of length s on a curve of curvature k strays by k s² / 8, so the fewest
// chords share the integral of √k equally. It is only an estimate, so floats will do: eight intervals are two vectors.
import { splatLane } from '../../../kernels/device/vectors';
import { addressOf } from '../buffer';
import { curve } from '../curves/polynomial';
import { add, all, crosses, dots, Lanes, lesser, mul, mulAdd, runningSums, saturated, sub } from '../lanes';
import { Point, times, toFloats } from '../points';

const INTERVALS: f32 = 8;
/** Keeps a divisor from being zero. */
export const NOT_ZERO: f32 = 1e-30;

/** One coordinate of a `Polynomial`, to be evaluated at four parameters. */
@unmanaged
class Coordinate {
  private a: Lanes;
  private b: Lanes;
  c: Lanes;
  private tripleA: Lanes;

  /** `lane` is a literal. */
  set(a: Lanes, b: Lanes, c: Lanes, lane: i32): void {
    this.a = splatLane(a, lane);
    this.b = splatLane(b, lane);
    this.c = splatLane(c, lane);
    this.tripleA = mul(splatLane(a, lane), all(3));
  }

  offset(t: Lanes): Lanes {
    return mul(mulAdd(mulAdd(this.a, t, this.b), t, this.c), t);
  }

  /** Half of the second derivative. */
  bend(t: Lanes): Lanes {
    return mulAdd(this.tripleA, t, this.b);
  }

  velocity(t: Lanes): Lanes {
    return mulAdd(mulAdd(this.tripleA, t, add(this.b, this.b)), t, this.c);
  }
}

/** The curve last integrated, in the unit that it was given. */
export const curveX = changetype<Coordinate>(memory.data(offsetof<Coordinate>(), 16));
export const curveY = changetype<Coordinate>(memory.data(offsetof<Coordinate>(), 16));

@unmanaged
class Spacing {
  /** The integral up to each interval. */
  private earlyStarts: Lanes;
  private lateStarts: Lanes;
  /** The reciprocal of the integral over each. */
  private earlyRates: Lanes;
  private lateRates: Lanes;
  private total: Lanes;

  /**
   * Integrates √(k (1 + r k)) along `curve`: the outer side of a stroke is 1 + r k times as long. It works in lengths of
   * `unit`, which must keep the floats within their range.
   */
  integrate(radius: f64, unit: f64): f32 {
    const scale = 1 / unit;
    setCoordinates(times(curve.a, scale), times(curve.b, scale), times(curve.c, scale));
    // Written so that a literal 0 stays one, which spares a fill the pen's terms.
    const scaledRadius: f32 = radius == 0 ? 0 : <f32>(radius * scale);
    const early = weights(f32x4(0.0625, 0.1875, 0.3125, 0.4375), scaledRadius);
    const late = weights(f32x4(0.5625, 0.6875, 0.8125, 0.9375), scaledRadius);
    const earlyEnds = runningSums(early);
    const lateEnds = add(runningSums(late), lastOf(earlyEnds));
    this.earlyStarts = sub(earlyEnds, early);
    this.lateStarts = sub(lateEnds, late);
    this.earlyRates = f32x4.div(all(1), early);
    this.lateRates = f32x4.div(all(1), late);
    this.total = lastOf(lateEnds);
    return f32x4.extract_lane(lateEnds, 3) * (1 / INTERVALS);
  }

  /** The parameters at which the integral reaches four shares of its whole. */
  parametersAt(shares: Lanes): Lanes {
    const wanted = mul(shares, this.total);
    const early = add(
      add(this.passed(wanted, 0), this.passed(wanted, 1)),
      add(this.passed(wanted, 2), this.passed(wanted, 3)),
    );
    const late = add(
      add(this.passed(wanted, 4), this.passed(wanted, 5)),
      add(this.passed(wanted, 6), this.passed(wanted, 7)),
    );
    return mul(add(early, late), all(1 / INTERVALS));
  }

  /** How much of an interval lies before the places where the integral is `wanted`. */
  private passed(wanted: Lanes, interval: usize): Lanes {
    const start = v128.load32_splat(addressOf(this) + offsetof<Spacing>('earlyStarts') + 4 * interval);
    const rate = v128.load32_splat(addressOf(this) + offsetof<Spacing>('earlyRates') + 4 * interval);
    return saturated(mul(sub(wanted, start), rate));
  }
}

export const spacing = changetype<Spacing>(memory.data(offsetof<Spacing>(), 16));

function setCoordinates(a: Point, b: Point, c: Point): void {
  curveX.set(toFloats(a), toFloats(b), toFloats(c), 0);
  curveY.set(toFloats(a), toFloats(b), toFloats(c), 1);
}

/** The integrand at four parameters. */
function weights(t: Lanes, radius: f32): Lanes {
  const dx = curveX.velocity(t),
    dy = curveY.velocity(t);
  const speedSquared = add(dots(dx, dy, dx, dy), all(NOT_ZERO));
  const bending = f32x4.abs(crosses(dx, dy, curveX.bend(t), curveY.bend(t)));
  const turnRate = f32x4.div(add(bending, bending), speedSquared);
  // Next to a cusp the rate has no bound, but the turn in one interval does.
  const sweepRate = lesser(turnRate, all(INTERVALS));
  const swept = radius == 0 ? all(NOT_ZERO) : mulAdd(mul(sweepRate, sweepRate), all(radius), all(NOT_ZERO));
  return f32x4.sqrt(mulAdd(turnRate, f32x4.sqrt(speedSquared), swept));
}

function lastOf(lanes: Lanes): Lanes {
  return splatLane(lanes, 3);
}
