// OpenVG's gamma curves (section 3.4.2) and luminance, on four floats within 0..1.
// Square roots leave powers that are nearly straight, and Chebyshev fits give those to within 2.2e-6.
import { addProduct } from '../vectors';

function polynomial(x: v128, c0: f32, c1: f32, c2: f32, c3: f32, c4: f32, c5: f32, c6: f32): v128 {
  const square = f32x4.mul(x, x);
  const high = addProduct(addProduct(f32x4.splat(c4), f32x4.splat(c5), x), f32x4.splat(c6), square);
  const middle = addProduct(addProduct(f32x4.splat(c2), f32x4.splat(c3), x), high, square);
  return addProduct(addProduct(f32x4.splat(c0), f32x4.splat(c1), x), middle, square);
}

export function toLinear(x: v128): v128 {
  const base = addProduct(f32x4.splat(0.0556 / 1.0556), x, f32x4.splat(1 / 1.0556));
  const root = f32x4.sqrt(base);
  const rest = polynomial(root, 0.032185819, 1.3773926, -0.99195725, 1.2099714, -1.0169258, 0.49180138, -0.10246906);
  const curve = f32x4.mul(f32x4.mul(base, base), rest);
  return v128.bitselect(f32x4.mul(x, f32x4.splat(1 / 12.92)), curve, f32x4.le(x, f32x4.splat(0.03928)));
}

export function toSrgb(x: v128): v128 {
  const root = f32x4.sqrt(f32x4.sqrt(x));
  const curve = polynomial(root, -0.060316373, 0.14175813, 1.3565805, -0.82853478, 0.62474841, -0.2965447, 0.062309634);
  return v128.bitselect(f32x4.mul(x, f32x4.splat(12.92)), curve, f32x4.le(x, f32x4.splat(0.00304)));
}

export function changeSpace(x: v128, fromLinear: bool, linear: bool): v128 {
  if (fromLinear == linear) return x;
  return linear ? toLinear(x) : toSrgb(x);
}

export function weighedForLuminance(red: v128, green: v128, blue: v128): v128 {
  const sum = addProduct(f32x4.mul(red, f32x4.splat(0.2126)), green, f32x4.splat(0.7152));
  return addProduct(sum, blue, f32x4.splat(0.0722));
}

/** The luminance of straight colours, which is defined in linear light whatever spaces it goes from and to. */
export function luminance(red: v128, green: v128, blue: v128, fromLinear: bool, linear: bool): v128 {
  const light = weighedForLuminance(
    changeSpace(red, fromLinear, true),
    changeSpace(green, fromLinear, true),
    changeSpace(blue, fromLinear, true),
  );
  return changeSpace(light, true, linear);
}
