// A run of 32-bit pixels from one format's channel order, colour space and depth to another's (section 3.4.4).
import { FormatTrait, Recolouring } from '../../shared/pixels';
import { PixelRows } from '../layouts/conversion';
import { VECTOR } from '../vectors';
import { allOpaque, clampToAlpha, premultiply, unpremultiply } from './alpha';
import { ALPHA, BLUE, byteOf, GREEN, ones, reciprocalOfAlpha, RED } from './channels';
import { changeSpace, luminance } from './gamma';
import { decodeChannel, encodePixels, levelsOf, topsOf, unitsOf } from './levels';

const STORED_ORDER: u32 = 0x03020100;

/** For each of R, G, B and A, the byte of a pixel that holds it. Shorter pixels are unpacked in stored order. */
function channelOrder(format: PixelRows): u32 {
  return format.bits == 32 ? format.shifts >> 3 : STORED_ORDER;
}

function inverseOrder(order: u32): u32 {
  return (
    (GREEN << (8 * byteOf(order, GREEN))) | (BLUE << (8 * byteOf(order, BLUE))) | (ALPHA << (8 * byteOf(order, ALPHA)))
  );
}

function swizzleFor(order: u32): v128 {
  return i8x16.add(i32x4.splat(order), i32x4(0, 0x04040404, 0x08080808, 0x0c0c0c0c));
}

function recolourInFloats(
  pixels: v128,
  fromTraits: u32,
  fromMaxima: u32,
  units: v128,
  traits: u32,
  maxima: u32,
  tops: v128,
  newUnits: v128,
): v128 {
  const levels = fromTraits & FormatTrait.Premultiplied ? clampToAlpha(pixels) : levelsOf(pixels, fromMaxima);
  const alpha = decodeChannel(levels, ALPHA, units);
  const straighten = fromTraits & FormatTrait.Premultiplied ? reciprocalOfAlpha(alpha) : ones();
  let red = f32x4.mul(decodeChannel(levels, RED, units), straighten);
  let green = f32x4.mul(decodeChannel(levels, GREEN, units), straighten);
  let blue = f32x4.mul(decodeChannel(levels, BLUE, units), straighten);

  const fromLinear = (fromTraits & FormatTrait.Linear) != 0;
  const linear = (traits & FormatTrait.Linear) != 0;
  if (fromTraits & FormatTrait.Luminance) {
    red = green = blue = changeSpace(red, fromLinear, linear);
  } else if (traits & FormatTrait.Luminance) {
    red = green = blue = luminance(red, green, blue, fromLinear, linear);
  } else {
    red = changeSpace(red, fromLinear, linear);
    green = changeSpace(green, fromLinear, linear);
    blue = changeSpace(blue, fromLinear, linear);
  }

  if (traits & FormatTrait.Premultiplied) {
    red = f32x4.mul(red, alpha);
    green = f32x4.mul(green, alpha);
    blue = f32x4.mul(blue, alpha);
  }
  return encodePixels(red, green, blue, alpha, maxima, tops, newUnits);
}

function recolourInIntegers(pixels: v128, how: Recolouring): v128 {
  if (how == Recolouring.ClampToAlpha) return clampToAlpha(pixels);
  if (how == Recolouring.Premultiply) return premultiply(pixels);
  return how == Recolouring.Unpremultiply ? unpremultiply(pixels) : pixels;
}

function recolourEach(
  target: usize,
  source: usize,
  count: u32,
  from: PixelRows,
  to: PixelRows,
  how: Recolouring,
  reorders: bool,
): void {
  const gather = swizzleFor(channelOrder(from));
  const scatter = swizzleFor(inverseOrder(channelOrder(to)));
  const absent = i32x4.splat(from.missing);
  const unwanted = i32x4.splat(to.missing);
  const fromTraits = from.traits;
  const fromMaxima = from.maxima;
  const traits = to.traits;
  const maxima = to.maxima;
  const fromUnits = unitsOf(fromMaxima);
  const tops = topsOf(maxima);
  const units = unitsOf(maxima);
  const end = target + 4 * count;
  do {
    const pixels = reorders ? v128.or(i8x16.swizzle(v128.load(source), gather), absent) : v128.load(source);
    const inFloats = how == Recolouring.General || (how == Recolouring.GeneralUnlessOpaque && !allOpaque(pixels));
    const result = inFloats
      ? recolourInFloats(pixels, fromTraits, fromMaxima, fromUnits, traits, maxima, tops, units)
      : recolourInIntegers(pixels, how);
    v128.store(target, reorders ? i8x16.swizzle(v128.or(result, unwanted), scatter) : result);
    source += VECTOR;
  } while ((target += VECTOR) < end);
}

/**
 * Apart, since it is most of the code and few programs need it compiled.
 * @outOfLine
 */
function recolourRunInFloats(
  target: usize,
  source: usize,
  count: u32,
  from: PixelRows,
  to: PixelRows,
  how: Recolouring,
): void {
  if (how == Recolouring.General) recolourEach(target, source, count, from, to, Recolouring.General, true);
  else recolourEach(target, source, count, from, to, Recolouring.GeneralUnlessOpaque, true);
}

/**
 * Works in whole vectors, and so may overrun. `target` may be `source`, or lie before it.
 * @outOfLine
 */
export function recolourRun(
  target: usize,
  source: usize,
  count: u32,
  from: PixelRows,
  to: PixelRows,
  how: Recolouring,
): void {
  const reorders =
    channelOrder(from) != STORED_ORDER || channelOrder(to) != STORED_ORDER || (from.missing | to.missing) != 0;
  if (how == Recolouring.None && !reorders) recolourEach(target, source, count, from, to, Recolouring.None, false);
  else if (how == Recolouring.Unpremultiply && !reorders)
    recolourEach(target, source, count, from, to, Recolouring.Unpremultiply, false);
  else if (how == Recolouring.None) recolourEach(target, source, count, from, to, Recolouring.None, true);
  else if (how == Recolouring.ClampToAlpha)
    recolourEach(target, source, count, from, to, Recolouring.ClampToAlpha, true);
  else if (how == Recolouring.Premultiply) recolourEach(target, source, count, from, to, Recolouring.Premultiply, true);
  else if (how == Recolouring.Unpremultiply)
    recolourEach(target, source, count, from, to, Recolouring.Unpremultiply, true);
  else recolourRunInFloats(target, source, count, from, to, how);
}
