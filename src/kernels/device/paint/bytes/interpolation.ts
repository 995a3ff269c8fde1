// Filters on bytes, in steps of 1/256 of a pixel.
import { CUBIC_WEIGHTS } from '../../../shared/global-tables';
import { addHighProducts, addLowProducts } from '../../pixels/alpha';
import { highBytes } from '../../vectors';
import { productHigh, productLow } from '../blend';
import { cubicWeight } from '../texels';

/** (a (256 - fraction) + b fraction) / 256. The first of two passes rounds down and the second up, which leaves no bias. */
export function interpolate(a: v128, b: v128, fraction: v128, second: bool): v128 {
  const rest = v128.not(fraction);
  const low = i16x8.add(i16x8.extend_low_i8x16_u(a), second ? productLow(a, rest) : i16x8.extmul_low_i8x16_u(a, rest));
  const high = i16x8.add(
    i16x8.extend_high_i8x16_u(a),
    second ? productHigh(a, rest) : i16x8.extmul_high_i8x16_u(a, rest),
  );
  return highBytes(addLowProducts(low, b, fraction), addHighProducts(high, b, fraction));
}

function weightIn128ths(fraction: v128, tap: i32): i32 {
  return <i32>nearest<f32>(f32x4.extract_lane(cubicWeight(fraction, tap), 0) * 128);
}

/** For each fraction, a word of the cubic's four weights, as signed bytes that add up to 128. */
export function buildCubicWeights(): void {
  for (let step = 0; step < 256; step++) {
    const fraction = f32x4.splat(<f32>step / 256);
    const entry = CUBIC_WEIGHTS + 4 * step;
    let rest = 128;
    for (let tap = 0; tap < 4; tap++) {
      store<i8>(entry + tap, weightIn128ths(fraction, tap));
      rest -= load<i8>(entry + tap);
    }
    const nearer = entry + 1 + (step >> 7);
    store<i8>(nearer, load<i8>(nearer) + rest);
  }
}

/** Between pixels and the signed bytes that `cubic` works on, either way. */
export function flipSigns(bytes: v128): v128 {
  return v128.xor(bytes, i8x16.splat(-128));
}

function addSignedLow(sum: v128, a: v128, b: v128): v128 {
  return i16x8.add(sum, i16x8.extmul_low_i8x16_s(a, b));
}

function addSignedHigh(sum: v128, a: v128, b: v128): v128 {
  return i16x8.add(sum, i16x8.extmul_high_i8x16_s(a, b));
}

/** Four signed pixels by their four weights. It saturates where it overshoots. */
export function cubic(a: v128, b: v128, c: v128, d: v128, wa: v128, wb: v128, wc: v128, wd: v128): v128 {
  const low = addSignedLow(addSignedLow(addSignedLow(addSignedLow(i16x8.splat(64), a, wa), b, wb), c, wc), d, wd);
  const high = addSignedHigh(addSignedHigh(addSignedHigh(addSignedHigh(i16x8.splat(64), a, wa), b, wb), c, wc), d, wd);
  return i8x16.narrow_i16x8_s(i16x8.shr_s(low, 7), i16x8.shr_s(high, 7));
}
