// Pixels of 16 bits or fewer, to stored pixels and back. Both ways work in whole groups of eight, and so may overrun.
import { PixelRows } from '../layouts/conversion';
import { evenWords, oddWords, zipHighWords, zipLowWords } from '../vectors';
import { multiplyBytes } from './alpha';
import { ALPHA, BLUE, byteOf, GREEN, RED } from './channels';

const EIGHT_STORED: usize = 32;

/** Eight pixels, each in the low bits of a 16-bit lane. Other pixels' bits may lie above them. */
function loadEight(at: usize, bits: u32): v128 {
  if (bits == 16) return v128.load(at);
  if (bits == 8) return v128.load8x8_u(at);
  if (bits == 4) {
    const pairs = v128.load32_zero(at);
    const doubled = i16x8.extend_low_i8x16_u(i8x16.swizzle(pairs, i32x4(0x01010000, 0x03030202, 0, 0)));
    return i16x8.shr_u(i16x8.mul(doubled, i16x8(16, 1, 16, 1, 16, 1, 16, 1)), 4);
  }
  return i16x8.shr_u(i16x8.mul(i16x8.splat(load<u8>(at)), i16x8(128, 64, 32, 16, 8, 4, 2, 1)), 7);
}

function storeEight(at: usize, lanes: v128, bits: u32): void {
  if (bits == 16) {
    v128.store(at, lanes);
  } else if (bits == 8) {
    v128.store64_lane(at, i8x16.narrow_i16x8_u(lanes, lanes), 0);
  } else if (bits == 4) {
    const pairs = v128.or(lanes, i32x4.shr_u(lanes, 12));
    v128.store32_lane(at, i8x16.swizzle(pairs, i32x4(0x0c080400, 0, 0, 0)), 0);
  } else {
    store<u8>(at, i16x8.bitmask(i16x8.shl(lanes, 15)));
  }
}

/**
 * One channel of eight pixels, as stored bytes in 16-bit lanes. Its level is moved to end at bit 9, where a Q15 factor
 * scales it exactly for every depth that a format has. A missing channel gets rubbish, which recolouring overwrites.
 */
function unpackChannel(lanes: v128, channel: i32, shifts: u32, maxima: u32): v128 {
  const most = byteOf(maxima, channel);
  const depth = 32 - clz(most);
  const atTop = i16x8.mul(lanes, i16x8.splat(<i16>(0x10000 >> (depth + byteOf(shifts, channel)))));
  const level = v128.and(i16x8.shr_u(atTop, 6), i16x8.splat(<i16>(most << (10 - depth))));
  return i16x8.q15mulr_sat_s(level, i16x8.splat(<i16>((255 * 32 * <f32>(most + 1)) / <f32>most + 0.5)));
}

/** @outOfLine */
export function unpackRun(stored: usize, packed: usize, count: u32, format: PixelRows): void {
  const bits = format.bits;
  const shifts = format.shifts;
  const maxima = format.maxima;
  const end = stored + 4 * count;
  do {
    const lanes = loadEight(packed, bits);
    const green = i16x8.shl(unpackChannel(lanes, GREEN, shifts, maxima), 8);
    const alpha = i16x8.shl(unpackChannel(lanes, ALPHA, shifts, maxima), 8);
    const redGreen = v128.or(unpackChannel(lanes, RED, shifts, maxima), green);
    const blueAlpha = v128.or(unpackChannel(lanes, BLUE, shifts, maxima), alpha);
    v128.store(stored, zipLowWords(redGreen, blueAlpha));
    v128.store(stored, zipHighWords(redGreen, blueAlpha), 16);
    packed += bits;
  } while ((stored += EIGHT_STORED) < end);
}

/** Two channels' places in a pixel, as the factors that move a level there. */
function placesOf(shifts: u32, first: i32, second: i32): v128 {
  return i32x4.splat((1 << byteOf(shifts, first)) | (0x10000 << byteOf(shifts, second)));
}

/** Each pixel's red and green in its low half, and its blue and alpha in its high half, all in their places. */
function placeLevels(pixels: v128, maxima: v128, evenPlaces: v128, oddPlaces: v128): v128 {
  const levels = multiplyBytes(pixels, maxima);
  const even = i16x8.mul(v128.and(levels, i16x8.splat(255)), evenPlaces);
  return v128.or(even, i16x8.mul(i16x8.shr_u(levels, 8), oddPlaces));
}

/** @outOfLine */
export function packRun(packed: usize, stored: usize, count: u32, format: PixelRows): void {
  const bits = format.bits;
  const maxima = i32x4.splat(format.maxima & ~format.missing);
  const evenPlaces = placesOf(format.shifts, RED, BLUE);
  const oddPlaces = placesOf(format.shifts, GREEN, ALPHA);
  for (const end = stored + 4 * count; stored < end; stored += EIGHT_STORED, packed += bits) {
    const low = placeLevels(v128.load(stored), maxima, evenPlaces, oddPlaces);
    const high = placeLevels(v128.load(stored, 16), maxima, evenPlaces, oddPlaces);
    storeEight(packed, v128.or(evenWords(low, high), oddWords(low, high)), bits);
  }
}
