// A run of 32-bit pixels from one format's channel order, colour space and depth to another's (section 3.4.4).
import { FormatTrait, Recolouring } from '../../shared/pixels';
import { PixelRows } from '../layouts/conversion';
import { VECTOR } from '../vectors';
import { clampToAlpha, premultiply, unpremultiply } from './alpha';
import { ALPHA, BLUE, byteOf, decodeChannel, encodeChannel, GREEN, joinChannels, RED } from './channels';
import { reciprocalOfAlpha } from './channels';
import { changeSpace, luminance } from './gamma';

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

/** @outOfLine */
function recolourInFloats(stored: v128, fromTraits: u32, fromMaxima: u32, traits: u32, maxima: u32): v128 {
  const pixels = fromTraits & FormatTrait.Premultiplied ? clampToAlpha(stored) : stored;
  const alpha = decodeChannel(pixels, ALPHA, fromMaxima);
  const straighten = fromTraits & FormatTrait.Premultiplied ? reciprocalOfAlpha(alpha) : f32x4.splat(1);
  let red = f32x4.mul(decodeChannel(pixels, RED, fromMaxima), straighten);
  let green = f32x4.mul(decodeChannel(pixels, GREEN, fromMaxima), straighten);
  let blue = f32x4.mul(decodeChannel(pixels, BLUE, fromMaxima), straighten);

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

  const weight = traits & FormatTrait.Premultiplied ? alpha : f32x4.splat(1);
  return joinChannels(
    encodeChannel(f32x4.mul(red, weight), RED, maxima),
    encodeChannel(f32x4.mul(green, weight), GREEN, maxima),
    encodeChannel(f32x4.mul(blue, weight), BLUE, maxima),
    encodeChannel(alpha, ALPHA, maxima),
  );
}

function recolour(pixels: v128, from: PixelRows, to: PixelRows, how: Recolouring): v128 {
  if (how == Recolouring.None) return pixels;
  if (how == Recolouring.ClampToAlpha) return clampToAlpha(pixels);
  if (how == Recolouring.Premultiply) return premultiply(pixels);
  if (how == Recolouring.Unpremultiply) return unpremultiply(pixels);
  return recolourInFloats(pixels, from.traits, from.maxima, to.traits, to.maxima);
}

function recolourEach(
  target: usize,
  source: usize,
  count: u32,
  from: PixelRows,
  to: PixelRows,
  how: Recolouring,
): void {
  const gather = swizzleFor(channelOrder(from));
  const scatter = swizzleFor(inverseOrder(channelOrder(to)));
  const absent = i32x4.splat(from.missing);
  const unwanted = i32x4.splat(to.missing);
  for (const end = target + 4 * count; target < end; target += VECTOR, source += VECTOR) {
    const pixels = v128.or(i8x16.swizzle(v128.load(source), gather), absent);
    v128.store(target, i8x16.swizzle(v128.or(recolour(pixels, from, to, how), unwanted), scatter));
  }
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
  if (how == Recolouring.None) recolourEach(target, source, count, from, to, Recolouring.None);
  else if (how == Recolouring.ClampToAlpha) recolourEach(target, source, count, from, to, Recolouring.ClampToAlpha);
  else if (how == Recolouring.Premultiply) recolourEach(target, source, count, from, to, Recolouring.Premultiply);
  else if (how == Recolouring.Unpremultiply) recolourEach(target, source, count, from, to, Recolouring.Unpremultiply);
  else recolourEach(target, source, count, from, to, Recolouring.General);
}
