// The channels of four stored pixels: to floats and back. A stored byte is a level of its format, scaled to 0..255.
import { addProduct, lowBytes, lowHalves, MAGIC, splatLane, zeros } from '../vectors';

export const RED = 0;
export const GREEN = 1;
export const BLUE = 2;
export const ALPHA = 3;

/** Makes halves round up in spite of float error. It is too small to carry any other quotient of bytes past a half. */
export const TIE_BREAK: f32 = 1.000002;

/** One channel's byte of a per-channel word. */
export function byteOf(word: u32, channel: i32): u32 {
  return (word >> (8 * channel)) & 255;
}

/** A per-channel word as a per-channel vector of floats. */
export function floatsOf(word: u32): v128 {
  return f32x4.convert_i32x4_s(i32x4.extend_low_i16x8_u(i16x8.extend_low_i8x16_u(i32x4.splat(word))));
}

function channelBytes(pixels: v128, channel: i32): v128 {
  if (channel == RED) return v128.and(pixels, i32x4.splat(255));
  if (channel == GREEN) return i8x16.swizzle(pixels, i32x4(0xffffff01, 0xffffff05, 0xffffff09, 0xffffff0d));
  if (channel == BLUE) return i8x16.swizzle(pixels, i32x4(0xffffff02, 0xffffff06, 0xffffff0a, 0xffffff0e));
  return i32x4.shr_u(pixels, 24);
}

export function channelFloats(pixels: v128, channel: i32): v128 {
  return f32x4.convert_i32x4_s(channelBytes(pixels, channel));
}

/** The nearest whole numbers to `x * factor`, in the low bits of each lane. The top byte is rubbish. */
export function roundedProduct(x: v128, factor: v128): v128 {
  return addProduct(f32x4.splat(MAGIC), x, factor);
}

/** Pixels from the low byte of each lane of each channel. */
export function joinChannels(red: v128, green: v128, blue: v128, alpha: v128): v128 {
  return lowHalves(lowBytes(red, green), lowBytes(blue, alpha));
}

/** Pixels whose bytes are the nearest to each channel times its lane of `factors`. */
export function scaleAndJoin(red: v128, green: v128, blue: v128, alpha: v128, factors: v128): v128 {
  return joinChannels(
    roundedProduct(red, splatLane(factors, RED)),
    roundedProduct(green, splatLane(factors, GREEN)),
    roundedProduct(blue, splatLane(factors, BLUE)),
    roundedProduct(alpha, splatLane(factors, ALPHA)),
  );
}

export function ones(): v128 {
  return f32x4.splat(1);
}

export function clampTo(x: v128, most: v128): v128 {
  return f32x4.min(f32x4.max(x, zeros()), most);
}

/** The factor that divides alpha out of a premultiplied colour. It is finite, so no colour stays no colour. */
export function reciprocalOfAlpha(alpha: v128): v128 {
  return f32x4.div(ones(), f32x4.max(alpha, f32x4.splat(1e-20)));
}
