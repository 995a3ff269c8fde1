// A 16-bit surface. Its tile holds 8-bit channels, rounded to the format after every draw, so a flush changes nothing.
import { Tile } from '../layouts/tile';
import { VECTOR } from '../vectors';
import { columnAt } from './colour-blocks';

// Q15 factors. Red and blue are the even bytes of a pixel, and green and alpha the odd.
const TO_5_BITS: i16 = 3984;
const TO_6_BITS: i16 = 8096;
const FROM_5_BITS: i16 = 16847;
const FROM_6_BITS: i16 = 8290;

function redAndBlueLevels(pixels: v128): v128 {
  return i16x8.q15mulr_sat_s(v128.and(pixels, i16x8.splat(0xff)), i16x8.splat(TO_5_BITS));
}

/** Alpha's word holds the top level. */
function greenLevels(pixels: v128): v128 {
  return i16x8.q15mulr_sat_s(i16x8.shr_u(pixels, 8), i16x8.splat(TO_6_BITS));
}

function pixelsOfLevels(redAndBlue: v128, green: v128): v128 {
  const even = i16x8.q15mulr_sat_s(i16x8.shl(redAndBlue, 4), i16x8.splat(FROM_5_BITS));
  const odd = i16x8.q15mulr_sat_s(i16x8.shl(green, 4), i16x8.splat(FROM_6_BITS));
  return v128.or(even, i16x8.shl(odd, 8));
}

export function roundTo565(pixels: v128): v128 {
  return pixelsOfLevels(redAndBlueLevels(pixels), greenLevels(pixels));
}

/** @outOfLine */
export function roundRange(from: usize, end: usize): void {
  for (let at = from; at < end; at += 2 * VECTOR) {
    v128.store(at, roundTo565(v128.load(at)));
    v128.store(at, roundTo565(v128.load(at, VECTOR)), VECTOR);
  }
}

/** Ends an integer pipeline's work on the columns `from` to `to - 1`. */
export function roundColumns(tile: Tile, from: u32, to: u32): void {
  if (tile.rounds565) roundRange(columnAt(tile, from), columnAt(tile, to));
}

/** Four rounded pixels as sRGB_565, each in the low half of its lane. A rounded channel's top bits are its level. */
export function pack565(pixels: v128): v128 {
  const red = v128.and(i32x4.shl(pixels, 8), i32x4.splat(0xf800));
  const green = v128.and(i32x4.shr_u(pixels, 5), i32x4.splat(0x07e0));
  const blue = v128.and(i32x4.shr_u(pixels, 19), i32x4.splat(0x001f));
  return v128.or(v128.or(red, green), blue);
}

export function unpack565(words: v128): v128 {
  const redAndBlue = v128.or(i32x4.shr_u(words, 11), i32x4.shl(v128.and(words, i32x4.splat(31)), 16));
  return pixelsOfLevels(redAndBlue, v128.or(v128.and(i32x4.shr_u(words, 5), i32x4.splat(63)), i32x4.splat(63 << 16)));
}
