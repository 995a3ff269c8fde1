// The offset of a gradient between any two circles: the greatest t at which the circle of that t, with a radius that is
// not negative, passes through the pixel.
import { Gradient } from '../../layouts/shading';
import { addProduct } from '../../vectors';

/** Minus infinity where the root is not finite, or its circle's radius is negative. */
function usable(root: v128, gradient: Gradient): v128 {
  const radius = addProduct(f32x4.splat(gradient.firstRadius), f32x4.splat(gradient.growth), root);
  const valid = v128.and(f32x4.ge(radius, f32x4.splat(0)), f32x4.lt(f32x4.abs(root), f32x4.splat(Infinity)));
  return v128.bitselect(root, f32x4.splat(-Infinity), valid);
}

/** (u, v) is the pixel from the first centre. The roots are those of a t² + 2 b t + c, where `b` varies linearly. */
export function twoCircleOffset(gradient: Gradient, b: v128, u: v128, v: v128): v128 {
  const a = f32x4.splat(gradient.curvature);
  const c = f32x4.sub(f32x4.splat(gradient.firstRadius * gradient.firstRadius), addProduct(f32x4.mul(u, u), v, v));
  const root = f32x4.sqrt(f32x4.sub(f32x4.mul(b, b), f32x4.mul(a, c)));
  // This form loses no digits to cancellation, and survives a = 0.
  const q = f32x4.neg(f32x4.add(b, v128.or(root, v128.and(b, i32x4.splat(0x80000000)))));
  return f32x4.pmax(usable(f32x4.div(q, a), gradient), usable(f32x4.div(c, q), gradient));
}
