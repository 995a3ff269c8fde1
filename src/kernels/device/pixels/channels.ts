// One channel of four stored pixels: to floats and back. A stored byte is a level of its format, scaled to 0..255.
import { addProduct, MAGIC, zeros } from '../vectors';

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

export function channelBytes(pixels: v128, channel: i32): v128 {
  if (channel == ALPHA) return i32x4.shr_u(pixels, 24);
  return v128.and(channel == RED ? pixels : i32x4.shr_u(pixels, 8 * channel), i32x4.splat(255));
}

export function joinChannels(red: v128, green: v128, blue: v128, alpha: v128): v128 {
  return v128.or(v128.or(red, i32x4.shl(green, 8)), v128.or(i32x4.shl(blue, 16), i32x4.shl(alpha, 24)));
}

/** The nearest whole numbers to `x * factor`, which must lie within 0..255. */
export function scaledBytes(x: v128, factor: v128): v128 {
  return v128.and(addProduct(f32x4.splat(MAGIC), x, factor), i32x4.splat(255));
}

/** Whole numbers within 0..`from` to the nearest within 0..`to`. */
export function rescaleLevels(levels: v128, from: u32, to: u32): v128 {
  return scaledBytes(f32x4.convert_i32x4_s(levels), f32x4.splat(<f32>to / <f32>from));
}

export function clampToUnit(x: v128): v128 {
  return f32x4.min(f32x4.max(x, zeros()), f32x4.splat(1));
}

/** The exact level that each byte stands for, within 0..1. */
export function decodeChannel(pixels: v128, channel: i32, maxima: u32): v128 {
  const most = byteOf(maxima, channel);
  const bytes = channelBytes(pixels, channel);
  const levels = maxima == u32.MAX_VALUE ? bytes : rescaleLevels(bytes, 255, most);
  return f32x4.mul(f32x4.convert_i32x4_s(levels), f32x4.splat(1 / <f32>most));
}

/** The stored byte of the level nearest to each value within 0..1. */
export function encodeChannel(values: v128, channel: i32, maxima: u32): v128 {
  const most = byteOf(maxima, channel);
  const levels = scaledBytes(values, f32x4.splat(<f32>most * TIE_BREAK));
  return maxima == u32.MAX_VALUE ? levels : rescaleLevels(levels, most, 255);
}

/** The factor that divides alpha out of a premultiplied colour. It is 0 where alpha is. */
export function reciprocalOfAlpha(alpha: v128): v128 {
  return v128.and(f32x4.div(f32x4.splat(1), alpha), f32x4.gt(alpha, f32x4.splat(1e-30)));
}
