// Powers of four floats, to within 1e-4 of the result for exponents up to 128.
import { addProduct } from '../vectors';

const ROOT_HALF_BITS = 0x3f3504f3;

/** With the mantissa m brought within √½..√2, the series of atanh((m - 1) / (m + 1)) is short. */
function log2(x: v128): v128 {
  const exponent = i32x4.shr_s(i32x4.sub(x, i32x4.splat(ROOT_HALF_BITS)), 23);
  const mantissa = i32x4.sub(x, i32x4.shl(exponent, 23));
  const t = f32x4.div(f32x4.sub(mantissa, f32x4.splat(1)), f32x4.add(mantissa, f32x4.splat(1)));
  const square = f32x4.mul(t, t);
  const tail = addProduct(f32x4.splat(0.96179669), square, f32x4.splat(0.57707802));
  return addProduct(f32x4.convert_i32x4_s(exponent), t, addProduct(f32x4.splat(2.88539008), square, tail));
}

function exp2(x: v128): v128 {
  const bounded = f32x4.min(f32x4.max(x, f32x4.splat(-100)), f32x4.splat(100));
  const whole = f32x4.nearest(bounded);
  const rest = f32x4.sub(bounded, whole);
  let sum = addProduct(f32x4.splat(0.05550411), rest, f32x4.splat(0.00961813));
  sum = addProduct(f32x4.splat(0.24022651), rest, sum);
  sum = addProduct(f32x4.splat(0.69314718), rest, sum);
  sum = addProduct(f32x4.splat(1), rest, sum);
  return i32x4.add(sum, i32x4.shl(i32x4.trunc_sat_f32x4_s(whole), 23));
}

/** It is 0 where `x` is not positive. */
export function power(x: v128, exponent: f32): v128 {
  const positive = f32x4.gt(x, f32x4.splat(0));
  return v128.and(exponent == 1 ? x : exp2(f32x4.mul(log2(x), f32x4.splat(exponent))), positive);
}
