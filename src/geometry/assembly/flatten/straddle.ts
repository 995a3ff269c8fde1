// Flattening with chords that straddle the curve. Their ends lie outside it by as much as their middles lie inside, so they
// can be √2 times as long as chords between points on it, and their errors largely cancel. They are spaced by curvature
// and measured, four at a time. Throughout, `stroked` is a literal, and lengths are in tolerances.
import { previous } from '../../../kernels/device/vectors';
import { piece } from '../curves/cubic';
import { endPen, startPen } from '../curves/pen';
import { curve } from '../curves/polynomial';
import { add, all, crosses, dots, greater, Lanes, mul, mulAdd, saturated, sub, withSign } from '../lanes';
import { along, loadFloats, Point, xOf, yOf } from '../points';
import { curveX, curveY, NOT_ZERO, spacing } from './spacing';

/** The first and the last chord have one end on the curve, so they are shorter by this share of a step. */
export const END_SHORTFALL = 0.1465;
/** The share of the tolerance that the spacing aims for, so that few chords miss. */
const AIM: f32 = 0.85;
/** Floats serve a curve up to this many tolerances in size, and leave this share of the tolerance. */
const LARGEST_IN_FLOATS: f64 = 16384;
const LEFT_BY_FLOATS: f32 = 0.99;
/** A second attempt, with more chords, mends most misses. The rest are hooks and cusps, which are left to `chords`. */
const ATTEMPTS = 2;
export const MOST_CHORDS = 64;

/** Pairs of floats, for the far end of each chord: where it is from the curve's start, and the unit tangent there. */
const ENDS = memory.data(8 * MOST_CHORDS, 16);
const TANGENTS = memory.data(8 * MOST_CHORDS, 16);

/** Counts the chords of the piece in hand, for a pen of that radius. A curve that does not suit them has none. */
export function straddle(tolerance: f64, radius: f64, stroked: bool): i32 {
  if (piece.size + radius > LARGEST_IN_FLOATS * tolerance) return 0;
  curve.set(piece);
  // Straddling halves the error of the centre line, but not what the pen adds to it.
  const integral = spacing.integrate(2 * radius, tolerance);
  // The count stays a float, as each conversion would hold up all that follows.
  let count: f32 = integral * integral < 8 ? 1 : ceil(integral * (1 / sqrt<f32>(16 * AIM)) + <f32>(2 * END_SHORTFALL));
  for (let attempt = 0; attempt < ATTEMPTS && count <= <f32>MOST_CHORDS; attempt++) {
    if (findEnds(count, integral, <f32>(radius / tolerance), stroked)) return <i32>count;
    count += 1 + floor(count / 8);
  }
  return 0;
}

/** The end of a chord, counted from 1. */
export function straddlingEnd(chord: i32, tolerance: f64): Point {
  return along(piece.p0, loadFloats(ENDS + 8 * (chord - 1)), tolerance);
}

export function straddlingTangent(chord: i32): Point {
  return loadFloats(TANGENTS + 8 * (chord - 1));
}

/** Fills `ENDS` and `TANGENTS`, and says whether every chord is within the tolerance. */
function findEnds(count: f32, integral: f32, radius: f32, stroked: bool): bool {
  const share = <f32>1 / (count - <f32>(2 * END_SHORTFALL));
  const stepOut = all(min(LEFT_BY_FLOATS, (integral * share * integral * share) / 16));
  const last = all(count);
  let index = f32x4(1, 2, 3, 4);
  // At the far end of each chord: the parameter, the point on the curve, the velocity, and the step out to the chord.
  let t = all(0),
    x = all(0),
    y = all(0),
    dx = curveX.c,
    dy = curveY.c,
    outX = all(0),
    outY = all(0);
  let tx = all(<f32>xOf(startPen.tangent)),
    ty = all(<f32>yOf(startPen.tangent));
  let misses = all(0);
  let done = 0;
  do {
    const isInner = f32x4.lt(index, last);
    const spaced = spacing.parametersAt(mul(sub(index, all(<f32>END_SHORTFALL)), all(share)));
    const t0 = previous(t, (t = v128.bitselect(spaced, all(1), isInner)));
    const x0 = previous(x, (x = curveX.offset(t))),
      y0 = previous(y, (y = curveY.offset(t)));
    const dx0 = previous(dx, (dx = curveX.velocity(t))),
      dy0 = previous(dy, (dy = curveY.velocity(t)));
    const span = sub(t, t0);

    const perSpeed = f32x4.div(all(1), f32x4.sqrt(add(dots(dx, dy, dx, dy), all(NOT_ZERO))));
    const turn = crosses(dx, dy, curveX.bend(t), curveY.bend(t));
    const toRight = v128.and(mul(withSign(stepOut, turn), perSpeed), isInner);
    const outX0 = previous(outX, (outX = mul(dy, toRight))),
      outY0 = previous(outY, (outY = f32x4.neg(mul(dx, toRight))));
    const endX = add(x, outX),
      endY = add(y, outY);
    storePairs(ENDS, done, endX, endY);

    // Errors are kept multiplied by the chord's length, which saves dividing.
    const chordX = sub(endX, add(x0, outX0)),
      chordY = sub(endY, add(y0, outY0));
    const chordSquared = dots(chordX, chordY, chordX, chordY);
    const aside = greatestSize(
      crosses(outX0, outY0, chordX, chordY),
      mul(span, crosses(chordX, chordY, dx0, dy0)),
      crosses(outX, outY, chordX, chordY),
      mul(span, crosses(chordX, chordY, dx, dy)),
    );
    const third = mul(span, all(1.0 / 3));
    const ahead0 = mul(third, dots(chordX, chordY, dx0, dy0)),
      ahead1 = mul(third, dots(chordX, chordY, dx, dy));
    const beyond = greater(overshoot(ahead0, chordSquared), overshoot(ahead1, chordSquared));
    const length = f32x4.sqrt(chordSquared);
    let error = mulAdd(beyond, all(0.75), aside);
    if (stroked) {
      const tx0 = previous(tx, (tx = v128.bitselect(mul(dx, perSpeed), all(<f32>xOf(endPen.tangent)), isInner)));
      const ty0 = previous(ty, (ty = v128.bitselect(mul(dy, perSpeed), all(<f32>yOf(endPen.tangent)), isInner)));
      storePairs(TANGENTS, done, tx, ty);
      // A pen that leans by an angle a from square with the chord falls short of its side by r (1 - cos a).
      const cos = f32x4.min(dots(chordX, chordY, tx0, ty0), dots(chordX, chordY, tx, ty));
      const doublesBack = f32x4.gt(sub(add(ahead0, ahead1), f32x4.sqrt(f32x4.abs(mul(ahead0, ahead1)))), chordSquared);
      error = mulAdd(sub(length, v128.bitselect(f32x4.neg(length), cos, doublesBack)), all(radius), error);
    }
    const fits = f32x4.lt(error, mul(length, all(LEFT_BY_FLOATS)));
    misses = v128.or(misses, v128.andnot(f32x4.le(index, last), fits));
    index = add(index, all(4));
    done += 4;
  } while (done < <i32>count);
  return !v128.any_true(misses);
}

function storePairs(pairs: usize, index: i32, x: Lanes, y: Lanes): void {
  v128.store(pairs + 8 * index, v128.shuffle<u32>(x, y, 0, 4, 1, 5));
  v128.store(pairs + 8 * index, v128.shuffle<u32>(x, y, 2, 6, 3, 7), 16);
}

/** How far a control point lies beyond either end of its chord, which can carry the curve past that end. */
function overshoot(ahead: Lanes, whole: Lanes): Lanes {
  return greater(greater(f32x4.neg(ahead), all(0)), sub(ahead, whole));
}

/** The greatest size on 0..1 of the cubic that has these values and slopes at its ends. */
function greatestSize(start: Lanes, startSlope: Lanes, end: Lanes, endSlope: Lanes): Lanes {
  const rise = sub(end, start);
  const a = sub(add(startSlope, endSlope), add(rise, rise));
  const b = sub(sub(rise, startSlope), a);
  // The slope is 3 a t² + 2 b t + startSlope. A root that is missing or outside stands for one of the ends.
  const tripleA = mul(a, all(3));
  const q = f32x4.neg(add(b, withSign(f32x4.sqrt(sub(mul(b, b), mul(tripleA, startSlope))), b)));
  const first = saturated(f32x4.div(q, tripleA)),
    second = saturated(f32x4.div(startSlope, q));
  return greater(sizeAt(first, a, b, startSlope, start), sizeAt(second, a, b, startSlope, start));
}

function sizeAt(t: Lanes, a: Lanes, b: Lanes, c: Lanes, d: Lanes): Lanes {
  return f32x4.abs(mulAdd(mulAdd(mulAdd(a, t, b), t, c), t, d));
}
