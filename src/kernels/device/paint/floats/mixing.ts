// What each blend mode makes of two straight colours where both are present: s is the source's and d the surface's.
import { Blend } from '../../../shared/modes';
import { clampTo, ones } from '../../pixels/channels';
import { addProduct, zeros } from '../../vectors';

/** Dividing an alpha out may leave a full channel this far short of 1. */
const ROUNDING: f32 = 1e-6;

export function complement(x: v128): v128 {
  return f32x4.sub(ones(), x);
}

function twice(x: v128): v128 {
  return f32x4.add(x, x);
}

/** From -1 for black to 1 for white. */
function signed(x: v128): v128 {
  return f32x4.sub(twice(x), ones());
}

function isDark(x: v128): v128 {
  return f32x4.lt(x, f32x4.splat(0.5));
}

function screen(s: v128, d: v128): v128 {
  return addProduct(s, d, complement(s));
}

function hardLight(s: v128, d: v128): v128 {
  return v128.bitselect(f32x4.mul(twice(s), d), screen(signed(s), d), isDark(s));
}

/** a / b, but at most 1. Where both are 0, KHR's equations give 1 and those of CSS give 0. */
function boundedRatio(a: v128, b: v128, css: bool): v128 {
  const tiny = f32x4.splat(ROUNDING);
  const ratio = f32x4.min(f32x4.mul(a, f32x4.div(ones(), f32x4.max(b, tiny))), ones());
  return css ? v128.and(ratio, f32x4.gt(a, tiny)) : v128.bitselect(ones(), ratio, f32x4.le(b, tiny));
}

function dodge(s: v128, d: v128, css: bool): v128 {
  return boundedRatio(d, complement(s), css);
}

function burn(s: v128, d: v128, css: bool): v128 {
  return complement(boundedRatio(complement(d), s, css));
}

/** Both kinds move d by the source's `signed` strength, along one curve if that is dark and another if d is. */
function softLight(s: v128, d: v128, ifDark: v128, ifShadow: v128, shadow: f32): v128 {
  const ifLight = v128.bitselect(ifShadow, f32x4.sub(f32x4.sqrt(d), d), f32x4.le(d, f32x4.splat(shadow)));
  return addProduct(d, signed(s), v128.bitselect(ifDark, ifLight, isDark(s)));
}

function softLightSvg(s: v128, d: v128): v128 {
  const curve = f32x4.mul(d, f32x4.sub(d, ones()));
  return softLight(s, d, curve, f32x4.mul(curve, addProduct(f32x4.splat(3), d, f32x4.splat(-8))), 1 / 8.0);
}

function softLightCss(s: v128, d: v128): v128 {
  const cubic = f32x4.mul(d, addProduct(f32x4.splat(3), d, addProduct(f32x4.splat(-12), d, f32x4.splat(16))));
  return softLight(s, d, f32x4.mul(d, complement(d)), cubic, 1 / 4.0);
}

/** One channel, for the modes that treat each alone. */
export function mixChannel(blend: Blend, s: v128, d: v128): v128 {
  switch (blend) {
    case Blend.Multiply:
      return f32x4.mul(s, d);
    case Blend.Screen:
      return screen(s, d);
    case Blend.Darken:
      return f32x4.min(s, d);
    case Blend.Lighten:
      return f32x4.max(s, d);
    case Blend.Overlay:
      return hardLight(d, s);
    case Blend.HardLight:
      return hardLight(s, d);
    case Blend.SoftLightSvg:
      return softLightSvg(s, d);
    case Blend.SoftLight:
      return softLightCss(s, d);
    case Blend.ColourDodge:
    case Blend.ColourDodgeCss:
      return dodge(s, d, blend == Blend.ColourDodgeCss);
    case Blend.ColourBurn:
    case Blend.ColourBurnCss:
      return burn(s, d, blend == Blend.ColourBurnCss);
    case Blend.Difference:
      return f32x4.abs(f32x4.sub(s, d));
    case Blend.Exclusion:
      return f32x4.sub(f32x4.add(s, d), twice(f32x4.mul(s, d)));
    case Blend.LinearDodge:
      return f32x4.min(f32x4.add(s, d), ones());
    case Blend.LinearBurn:
      return f32x4.max(f32x4.sub(s, complement(d)), zeros());
    case Blend.VividLight:
      return v128.bitselect(burn(twice(s), d, false), dodge(signed(s), d, false), isDark(s));
    case Blend.LinearLight:
      return clampTo(f32x4.add(signed(s), d), ones());
    case Blend.PinLight:
      return f32x4.max(signed(s), f32x4.min(twice(s), d));
    default:
      // Hard mix.
      return v128.and(ones(), f32x4.ge(f32x4.add(s, d), f32x4.splat(1 - ROUNDING)));
  }
}

/** The brightness that the modes which mix whole colours preserve. */
export function luma(red: v128, green: v128, blue: v128): v128 {
  return addProduct(addProduct(f32x4.mul(red, f32x4.splat(0.3)), green, f32x4.splat(0.59)), blue, f32x4.splat(0.11));
}

export function least(red: v128, green: v128, blue: v128): v128 {
  return f32x4.min(f32x4.min(red, green), blue);
}

export function most(red: v128, green: v128, blue: v128): v128 {
  return f32x4.max(f32x4.max(red, green), blue);
}

export function saturation(red: v128, green: v128, blue: v128): v128 {
  return f32x4.sub(most(red, green, blue), least(red, green, blue));
}

/** a / b, or 0 where b is nothing but rounding error. */
export function ratioOrZero(a: v128, b: v128): v128 {
  return v128.and(f32x4.div(a, b), f32x4.gt(b, f32x4.splat(ROUNDING)));
}
