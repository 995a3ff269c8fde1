// The blend modes that are sums of products, on premultiplied bytes: s is the source and d the surface.
import { Blend } from '../../../shared/modes';
import { addHighProducts, addLowProducts, clampToAlpha, spreadAlpha } from '../../pixels/alpha';
import { highBytes } from '../../vectors';
import { productHigh, productLow, scaleBytes } from '../blend';

/** a b + c d, which must be at most 1. */
function twoProducts(a: v128, b: v128, c: v128, d: v128): v128 {
  return highBytes(addLowProducts(productLow(a, b), c, d), addHighProducts(productHigh(a, b), c, d));
}

function transparency(pixels: v128): v128 {
  return v128.not(spreadAlpha(pixels));
}

export function sourceOver(top: v128, bottom: v128): v128 {
  return i8x16.add_sat_u(top, scaleBytes(bottom, transparency(top)));
}

/** s (1 - da) + d (1 - dark) + light (da - d), where s is darker or lighter than grey by those amounts. */
function hardLight(s: v128, d: v128): v128 {
  const rest = i8x16.sub_sat_u(spreadAlpha(s), s);
  const keep = v128.not(i8x16.sub_sat_u(rest, s));
  const light = i8x16.sub_sat_u(s, rest);
  const room = i8x16.sub_sat_u(spreadAlpha(d), d);
  const low = addLowProducts(addLowProducts(productLow(s, transparency(d)), d, keep), light, room);
  const high = addHighProducts(addHighProducts(productHigh(s, transparency(d)), d, keep), light, room);
  return highBytes(low, high);
}

/** s + d - 2 overlap, but for alpha, which loses it once. */
function withoutOverlap(s: v128, d: v128, overlap: v128): v128 {
  const colours = v128.and(overlap, i32x4.splat(0x00ffffff));
  return clampToAlpha(i8x16.add_sat_u(i8x16.sub_sat_u(s, overlap), i8x16.sub_sat_u(d, colours)));
}

export function blendBytes(blend: Blend, s: v128, d: v128): v128 {
  if (blend == Blend.Src) return s;
  if (blend == Blend.SrcOver) return sourceOver(s, d);
  if (blend == Blend.DstOver) return sourceOver(d, s);
  if (blend == Blend.SrcIn) return scaleBytes(s, spreadAlpha(d));
  if (blend == Blend.DstIn) return scaleBytes(d, spreadAlpha(s));
  if (blend == Blend.SrcOut) return scaleBytes(s, transparency(d));
  if (blend == Blend.DstOut) return scaleBytes(d, transparency(s));
  if (blend == Blend.SrcAtop) return twoProducts(s, spreadAlpha(d), d, transparency(s));
  if (blend == Blend.DstAtop) return twoProducts(s, transparency(d), d, spreadAlpha(s));
  if (blend == Blend.Xor) return twoProducts(s, transparency(d), d, transparency(s));
  if (blend == Blend.Additive) return i8x16.add_sat_u(s, d);
  if (blend == Blend.Multiply) return twoProducts(s, transparency(d), d, i8x16.add_sat_u(transparency(s), s));
  if (blend == Blend.Screen) return i8x16.add_sat_u(s, scaleBytes(d, v128.not(s)));
  if (blend == Blend.Darken) return i8x16.min_u(sourceOver(s, d), sourceOver(d, s));
  if (blend == Blend.Lighten) return i8x16.max_u(sourceOver(s, d), sourceOver(d, s));
  if (blend == Blend.Overlay) return hardLight(d, s);
  if (blend == Blend.HardLight) return hardLight(s, d);
  if (blend == Blend.Exclusion) return withoutOverlap(s, d, scaleBytes(s, d));
  // Difference.
  return withoutOverlap(s, d, i8x16.min_u(scaleBytes(s, spreadAlpha(d)), scaleBytes(d, spreadAlpha(s))));
}

/** Writes sampled pixels at `at`, or blends them `over` what is there. */
export function put(at: usize, pixels: v128, over: bool): void {
  v128.store(at, over ? sourceOver(pixels, v128.load(at)) : pixels);
}
