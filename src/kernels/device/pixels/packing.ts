// Pixels of 16 bits or fewer, to stored pixels and back. Both ways work in whole groups of eight, and so may overrun.
import { PixelRows } from '../layouts/conversion';
import { ALPHA, BLUE, byteOf, channelBytes, GREEN, joinChannels, RED, rescaleLevels } from './channels';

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

/** As the inverse of `packChannel`. A missing channel gets rubbish, which recolouring overwrites. */
function unpackChannel(words: v128, channel: i32, shifts: u32, maxima: u32): v128 {
  const most = byteOf(maxima, channel);
  return rescaleLevels(v128.and(i32x4.shr_u(words, byteOf(shifts, channel)), i32x4.splat(most)), most, 255);
}

function unpackFour(words: v128, shifts: u32, maxima: u32): v128 {
  return joinChannels(
    unpackChannel(words, RED, shifts, maxima),
    unpackChannel(words, GREEN, shifts, maxima),
    unpackChannel(words, BLUE, shifts, maxima),
    unpackChannel(words, ALPHA, shifts, maxima),
  );
}

function packChannel(pixels: v128, channel: i32, shifts: u32, maxima: u32): v128 {
  const levels = rescaleLevels(channelBytes(pixels, channel), 255, byteOf(maxima, channel));
  return i32x4.shl(levels, byteOf(shifts, channel));
}

function packFour(pixels: v128, shifts: u32, maxima: u32): v128 {
  return v128.or(
    v128.or(packChannel(pixels, RED, shifts, maxima), packChannel(pixels, GREEN, shifts, maxima)),
    v128.or(packChannel(pixels, BLUE, shifts, maxima), packChannel(pixels, ALPHA, shifts, maxima)),
  );
}

/** @outOfLine */
export function unpackRun(stored: usize, packed: usize, count: u32, format: PixelRows): void {
  const bits = format.bits;
  const shifts = format.shifts;
  const maxima = format.maxima;
  for (const end = stored + 4 * count; stored < end; stored += EIGHT_STORED, packed += bits) {
    const lanes = loadEight(packed, bits);
    v128.store(stored, unpackFour(i32x4.extend_low_i16x8_u(lanes), shifts, maxima));
    v128.store(stored, unpackFour(i32x4.extend_high_i16x8_u(lanes), shifts, maxima), 16);
  }
}

/** @outOfLine */
export function packRun(packed: usize, stored: usize, count: u32, format: PixelRows): void {
  const bits = format.bits;
  const shifts = format.shifts;
  const maxima = format.maxima & ~format.missing;
  for (const end = stored + 4 * count; stored < end; stored += EIGHT_STORED, packed += bits) {
    const low = packFour(v128.load(stored), shifts, maxima);
    const high = packFour(v128.load(stored, 16), shifts, maxima);
    storeEight(packed, i16x8.narrow_i32x4_u(low, high), bits);
  }
}
