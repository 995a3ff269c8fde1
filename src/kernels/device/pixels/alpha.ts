// Exact integer arithmetic on the alpha of four stored pixels.
import { highBytes } from '../vectors';
import { ALPHA, BLUE, channelFloats, GREEN, joinChannels, ones, RED, roundedProduct, TIE_BREAK } from './channels';

/** Byte `index` of each lane, in all four of its bytes. */
export function spreadByte(words: v128, index: i32): v128 {
  if (index == 0) return i8x16.swizzle(words, i32x4(0x00000000, 0x04040404, 0x08080808, 0x0c0c0c0c));
  if (index == 1) return i8x16.swizzle(words, i32x4(0x01010101, 0x05050505, 0x09090909, 0x0d0d0d0d));
  if (index == 2) return i8x16.swizzle(words, i32x4(0x02020202, 0x06060606, 0x0a0a0a0a, 0x0e0e0e0e));
  return i8x16.swizzle(words, i32x4(0x03030303, 0x07070707, 0x0b0b0b0b, 0x0f0f0f0f));
}

export function spreadAlpha(pixels: v128): v128 {
  return spreadByte(pixels, ALPHA);
}

export function addLowProducts(sum: v128, a: v128, b: v128): v128 {
  return i16x8.add(sum, i16x8.extmul_low_i8x16_u(a, b));
}

export function addHighProducts(sum: v128, a: v128, b: v128): v128 {
  return i16x8.add(sum, i16x8.extmul_high_i8x16_u(a, b));
}

export function allOpaque(pixels: v128): bool {
  return !v128.any_true(v128.andnot(i32x4.splat(0xff000000), pixels));
}

/** Sixteen 16-bit values, each at most 255 x 255, divided by 255 and rounded. */
function narrowOver255(low: v128, high: v128): v128 {
  const half = i16x8.splat(128);
  const a = i16x8.add(low, half);
  const b = i16x8.add(high, half);
  return highBytes(i16x8.add(a, i16x8.shr_u(a, 8)), i16x8.add(b, i16x8.shr_u(b, 8)));
}

/** The products of bytes that stand for 0..1, rounded. */
export function multiplyBytes(a: v128, b: v128): v128 {
  return narrowOver255(i16x8.extmul_low_i8x16_u(a, b), i16x8.extmul_high_i8x16_u(a, b));
}

export function clampToAlpha(pixels: v128): v128 {
  return i8x16.min_u(pixels, spreadAlpha(pixels));
}

export function premultiply(pixels: v128): v128 {
  return multiplyBytes(v128.or(pixels, i32x4.splat(0xff000000)), spreadAlpha(pixels));
}

export function premultiplied(pixels: v128, straight: bool): v128 {
  return straight ? premultiply(pixels) : pixels;
}

export function unpremultiply(pixels: v128): v128 {
  // Opaque pixels and zeros stay as they are. They are the words from -2^24 to 0.
  const step = i32x4.splat(1 << 24);
  if (!v128.any_true(i32x4.gt_u(i32x4.add(pixels, step), step))) return pixels;
  const clamped = clampToAlpha(pixels);
  const factor = f32x4.div(f32x4.splat(255 * TIE_BREAK), f32x4.max(channelFloats(pixels, ALPHA), ones()));
  return joinChannels(
    roundedProduct(channelFloats(clamped, RED), factor),
    roundedProduct(channelFloats(clamped, GREEN), factor),
    roundedProduct(channelFloats(clamped, BLUE), factor),
    i32x4.shr_u(pixels, 24),
  );
}
