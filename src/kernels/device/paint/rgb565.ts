// A 16-bit surface. Its tile holds 8-bit channels, rounded to the format after every draw, so a flush changes nothing.
import { COLUMN_BYTES } from '../../shared/tiles';
import { evenWords, oddWords, VECTOR, zipHighWords, zipLowWords } from '../vectors';

// Q15 factors. Red and blue are the even bytes of a pixel, and green and alpha the odd.
const TO_5_BITS: i16 = 3984;
const TO_6_BITS: i16 = 8096;
/** A multiply-add overwrites its sum, so these are loaded afresh. With their factors, they round every level right. */
const ROUNDING = memory.data<u16>([92, 92, 92, 92, 92, 92, 92, 92, 132, 132, 132, 132, 132, 132, 132, 132], 16);

/** Each of these two leaves a level's nearest byte at the top of its word. */
function from5Bits(levels: v128): v128 {
  return i16x8.add(v128.load(ROUNDING), i16x8.mul(levels, i16x8.splat(2108)));
}

function from6Bits(levels: v128): v128 {
  return i16x8.add(v128.load(ROUNDING + VECTOR), i16x8.mul(levels, i16x8.splat(1036)));
}

/** The high byte of each word of `low`, under that of `high`. */
function joinTops(low: v128, high: v128): v128 {
  return v128.shuffle<u8>(low, high, 1, 17, 3, 19, 5, 21, 7, 23, 9, 25, 11, 27, 13, 29, 15, 31);
}

export function roundTo565(pixels: v128): v128 {
  const redAndBlue = i16x8.q15mulr_sat_s(v128.and(pixels, i16x8.splat(0xff)), i16x8.splat(TO_5_BITS));
  const greenAndAlpha = i16x8.q15mulr_sat_s(i16x8.shr_u(pixels, 8), i16x8.splat(TO_6_BITS));
  return joinTops(from5Bits(redAndBlue), from6Bits(greenAndAlpha));
}

/**
 * Rounds one column of a tile, or more.
 * @outOfLine
 */
export function roundRange(at: usize, end: usize): void {
  do {
    const upper = roundTo565(v128.load(at + VECTOR));
    v128.store(at, roundTo565(v128.load(at)));
    v128.store(at + VECTOR, upper);
  } while ((at += COLUMN_BYTES) < end);
}

/** Eight rounded pixels as sRGB_565. A rounded channel's top bits are its level. */
export function pack565(first: v128, second: v128): v128 {
  const redAndGreen = evenWords(first, second);
  const blue = v128.and(i16x8.shr_u(oddWords(first, second), 3), i16x8.splat(0x001f));
  const green = v128.and(i16x8.shr_u(redAndGreen, 5), i16x8.splat(0x07e0));
  return v128.or(v128.or(v128.and(i16x8.shl(redAndGreen, 8), i16x8.splat(<i16>0xf800)), green), blue);
}

/** The first four of eight pixels, or the `later` four. Asking for both does the work once. */
export function unpack565(words: v128, later: bool): v128 {
  const green = from6Bits(v128.and(i16x8.shr_u(words, 5), i16x8.splat(63)));
  const redAndGreen = joinTops(from5Bits(i16x8.shr_u(words, 11)), green);
  const blueAndAlpha = joinTops(from5Bits(v128.and(words, i16x8.splat(31))), i16x8.splat(-1));
  return later ? zipHighWords(redAndGreen, blueAndAlpha) : zipLowWords(redAndGreen, blueAndAlpha);
}
