// The blend modes that are sums of products, on premultiplied bytes: s is the source and d the surface.
import { Blend } from '../../../shared/modes';
import { clampToAlpha, multiplyBytes, narrowOver255, spreadAlpha } from '../../pixels/alpha';
import { scaleBytes } from '../blend';

function addLow(sum: v128, a: v128, b: v128): v128 {
  return i16x8.add(sum, i16x8.extmul_low_i8x16_u(a, b));
}

function addHigh(sum: v128, a: v128, b: v128): v128 {
  return i16x8.add(sum, i16x8.extmul_high_i8x16_u(a, b));
}

/** a b + c d, which must be at most 1. */
export function twoProducts(a: v128, b: v128, c: v128, d: v128): v128 {
  return narrowOver255(addLow(i16x8.extmul_low_i8x16_u(a, b), c, d), addHigh(i16x8.extmul_high_i8x16_u(a, b), c, d));
}

function transparency(pixels: v128): v128 {
  return v128.not(spreadAlpha(pixels));
}

/** By the same arithmetic as a colour's source-over, as it is the common case. */
export function sourceOver(s: v128, d: v128): v128 {
  return i8x16.add_sat_u(s, scaleBytes(d, transparency(s)));
}

function over(top: v128, bottom: v128): v128 {
  return i8x16.add_sat_u(top, multiplyBytes(bottom, transparency(top)));
}

/** s (1 - da) + d (1 - dark) + light (da - d), where s is darker or lighter than grey by those amounts. */
function hardLight(s: v128, d: v128): v128 {
  const rest = i8x16.sub_sat_u(spreadAlpha(s), s);
  const keep = v128.not(i8x16.sub_sat_u(rest, s));
  const light = i8x16.sub_sat_u(s, rest);
  const room = i8x16.sub_sat_u(spreadAlpha(d), d);
  const low = addLow(addLow(i16x8.extmul_low_i8x16_u(s, transparency(d)), d, keep), light, room);
  const high = addHigh(addHigh(i16x8.extmul_high_i8x16_u(s, transparency(d)), d, keep), light, room);
  return narrowOver255(low, high);
}

/** s + d - 2 overlap, but for alpha, which loses it once. */
function withoutOverlap(s: v128, d: v128, overlap: v128): v128 {
  const colours = v128.and(overlap, i32x4.splat(0x00ffffff));
  return clampToAlpha(i8x16.add_sat_u(i8x16.sub_sat_u(s, overlap), i8x16.sub_sat_u(d, colours)));
}

export function blendBytes(blend: Blend, s: v128, d: v128): v128 {
  if (blend == Blend.Src) return s;
  if (blend == Blend.SrcOver) return sourceOver(s, d);
  if (blend == Blend.DstOver) return over(d, s);
  if (blend == Blend.SrcIn) return multiplyBytes(s, spreadAlpha(d));
  if (blend == Blend.DstIn) return multiplyBytes(d, spreadAlpha(s));
  if (blend == Blend.SrcOut) return multiplyBytes(s, transparency(d));
  if (blend == Blend.DstOut) return multiplyBytes(d, transparency(s));
  if (blend == Blend.SrcAtop) return twoProducts(s, spreadAlpha(d), d, transparency(s));
  if (blend == Blend.DstAtop) return twoProducts(s, transparency(d), d, spreadAlpha(s));
  if (blend == Blend.Xor) return twoProducts(s, transparency(d), d, transparency(s));
  if (blend == Blend.Additive) return i8x16.add_sat_u(s, d);
  if (blend == Blend.Multiply) return twoProducts(s, transparency(d), d, i8x16.add_sat_u(transparency(s), s));
  if (blend == Blend.Screen) return i8x16.add_sat_u(s, multiplyBytes(d, v128.not(s)));
  if (blend == Blend.Darken) return i8x16.min_u(over(s, d), over(d, s));
  if (blend == Blend.Lighten) return i8x16.max_u(over(s, d), over(d, s));
  if (blend == Blend.Overlay) return hardLight(d, s);
  if (blend == Blend.HardLight) return hardLight(s, d);
  if (blend == Blend.Exclusion) return withoutOverlap(s, d, multiplyBytes(s, d));
  // Difference.
  return withoutOverlap(s, d, i8x16.min_u(multiplyBytes(s, spreadAlpha(d)), multiplyBytes(d, spreadAlpha(s))));
}
