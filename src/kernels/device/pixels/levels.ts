// Between stored bytes and the levels that they stand for, in formats of any depth. `maxima` is as in `PixelRows`.
import { splatLane } from '../vectors';
import { multiplyBytes } from './alpha';
import { ALPHA, BLUE, channelFloats, floatsOf, GREEN, ones, RED, scaleAndJoin, TIE_BREAK } from './channels';

export const EIGHT_BITS_EACH: u32 = 0xffffffff;

export function levelsOf(pixels: v128, maxima: u32): v128 {
  return maxima == EIGHT_BITS_EACH ? pixels : multiplyBytes(pixels, i32x4.splat(maxima));
}

/** Per channel, the value of one level. */
export function unitsOf(maxima: u32): v128 {
  return f32x4.div(ones(), floatsOf(maxima));
}

/** One channel of `levels`, within 0..1. */
export function decodeChannel(levels: v128, channel: i32, units: v128): v128 {
  return f32x4.mul(channelFloats(levels, channel), splatLane(units, channel));
}

function bytesOfLevels(levels: v128, units: v128): v128 {
  return scaleAndJoin(
    channelFloats(levels, RED),
    channelFloats(levels, GREEN),
    channelFloats(levels, BLUE),
    channelFloats(levels, ALPHA),
    f32x4.mul(units, f32x4.splat(255)),
  );
}

/** Per channel, what `encodePixels` multiplies by. */
export function topsOf(maxima: u32): v128 {
  return f32x4.mul(floatsOf(maxima), f32x4.splat(TIE_BREAK));
}

/** The stored pixels nearest to channels within 0..1. */
export function encodePixels(
  red: v128,
  green: v128,
  blue: v128,
  alpha: v128,
  maxima: u32,
  tops: v128,
  units: v128,
): v128 {
  const levels = scaleAndJoin(red, green, blue, alpha, tops);
  return maxima == EIGHT_BITS_EACH ? levels : bytesOfLevels(levels, units);
}
