// Linear interpolation between bytes, in steps of 1/256 of a pixel.
import { addProduct, highBytes } from '../../vectors';

/** An image coordinate as 24.8 fixed point, measured from the centre of pixel 0. */
export function fixedPoint(coordinate: v128): v128 {
  return i32x4.trunc_sat_f32x4_s(f32x4.nearest(addProduct(f32x4.splat(-128), coordinate, f32x4.splat(256))));
}

export function wholeOf(fixed: v128): v128 {
  return i32x4.shr_s(fixed, 8);
}

/** Each lane's fraction, in all four of its bytes. */
export function fractionBytes(fixed: v128): v128 {
  return i8x16.swizzle(fixed, i32x4(0, 0x04040404, 0x08080808, 0x0c0c0c0c));
}

/** (a (256 - fraction) + b fraction) / 256, rounded. */
export function interpolate(a: v128, b: v128, fraction: v128): v128 {
  const rest = v128.not(fraction);
  const half = i16x8.splat(128);
  const low = i16x8.add(i16x8.add(half, i16x8.extend_low_i8x16_u(a)), i16x8.extmul_low_i8x16_u(a, rest));
  const high = i16x8.add(i16x8.add(half, i16x8.extend_high_i8x16_u(a)), i16x8.extmul_high_i8x16_u(a, rest));
  return highBytes(
    i16x8.add(low, i16x8.extmul_low_i8x16_u(b, fraction)),
    i16x8.add(high, i16x8.extmul_high_i8x16_u(b, fraction)),
  );
}
