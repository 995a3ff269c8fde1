// Edge flags. One vector holds a column of a strip: 8 pixels of 16 samples, a bit each. On each sample row that it
// crosses, an edge adds +1 or -1 to the first sample on its right, so the sum from the left is the winding number.
// Counts are bit planes, side by side: plane p holds bit p of a column's 128 counts.
//
// A `depth` is a literal: 1 to 4 planes, which stay in registers, or DEEP for any more. A draw that might need more than
// four seldom does, as its rising and falling edges cancel. So it is first given a TRIAL, with signed counts of four
// planes and winding numbers of six, which notes any overflow.
import { Tile } from '../layouts/tile';
import { fillVectors, VECTOR, zeros } from '../vectors';

export const REGISTER_PLANES = 4;
export const TRIAL = REGISTER_PLANES + 1;
export const DEEP = TRIAL + 1;
export const TRIAL_WINDING_PLANES = 6;
/** In a trial, the running winding numbers are followed by the samples at which anything has overflowed. */
const TRIAL_WINDING_BYTES = (TRIAL_WINDING_PLANES + 1) * VECTOR;

/** The bytes from one column's planes to the next one's. */
export function strideOf(depth: i32, planes: u32): usize {
  return (depth == DEEP ? planes : <u32>min(depth, REGISTER_PLANES)) * VECTOR;
}

/** The bytes of the running winding numbers, which start the tile's flags. */
export function windingBytes(depth: i32, stride: usize): usize {
  return depth == TRIAL ? TRIAL_WINDING_BYTES : stride;
}

/** Where column 0's flags would be, when the tile's flags are those of the columns from `left` on. */
export function flagOrigin(tile: Tile, left: u32, depth: i32, stride: usize): usize {
  return tile.flags + windingBytes(depth, stride) - left * stride;
}

export function noteOverflow(tile: Tile, samples: v128): void {
  v128.store(tile.flags + TRIAL_WINDING_PLANES * VECTOR, samples);
}

export function hasOverflowed(tile: Tile): bool {
  return v128.any_true(v128.load(tile.flags + TRIAL_WINDING_PLANES * VECTOR));
}

/** One step of a ripple counter: a carry goes on where the bit was 1, and a borrow where it was 0. */
function ripple(at: usize, carry: v128, subtract: v128): v128 {
  const old = v128.load(at);
  v128.store(at, v128.xor(old, carry));
  return v128.and(carry, v128.xor(old, subtract));
}

/** The last step of a signed counter, which overflows where a carry or a borrow stops. */
function rippleSign(at: usize, carry: v128, subtract: v128): v128 {
  const old = v128.load(at);
  v128.store(at, v128.xor(old, carry));
  return v128.andnot(carry, v128.xor(old, subtract));
}

function ripplePlanes(at: usize, end: usize, carry: v128, subtract: v128): v128 {
  do carry = ripple(at, carry, subtract);
  while ((at += VECTOR) < end);
  return carry;
}

/** Adds 1 to a column's counts at `samples`; or -1, where `subtract` is set. In a trial, returns where they overflow. */
export function addFlags(at: usize, depth: i32, stride: usize, samples: v128, subtract: v128): v128 {
  let carry = ripple(at, samples, subtract);
  if (depth > 1) carry = ripple(at + VECTOR, carry, subtract);
  if (depth > 2) carry = ripple(at + 2 * VECTOR, carry, subtract);
  if (depth == TRIAL) return rippleSign(at + 3 * VECTOR, carry, subtract);
  if (depth > 3) carry = ripple(at + 3 * VECTOR, carry, subtract);
  if (depth == DEEP) ripplePlanes(at + REGISTER_PLANES * VECTOR, at + stride, carry, subtract);
  return zeros();
}

/** As `addFlags`, for the running winding numbers. */
export function addToWindings(tile: Tile, depth: i32, stride: usize, samples: v128, subtract: v128): v128 {
  if (depth != TRIAL) return addFlags(tile.flags, depth, stride, samples, subtract);
  const sign = tile.flags + (TRIAL_WINDING_PLANES - 1) * VECTOR;
  return rippleSign(sign, ripplePlanes(tile.flags, sign, samples, subtract), subtract);
}

export function clearFlags(at: usize, depth: i32, stride: usize): void {
  v128.store(at, zeros());
  if (depth > 1) v128.store(at + VECTOR, zeros());
  if (depth > 2) v128.store(at + 2 * VECTOR, zeros());
  if (depth > 3) v128.store(at + 3 * VECTOR, zeros());
  if (depth == DEEP) fillVectors(at + REGISTER_PLANES * VECTOR, at + stride, zeros());
}

/** The flags follow the touched bits, and both are cleared. In a launch of one small draw, that is most of the work. */
export function clearAllFlags(tile: Tile): void {
  memory.fill(tile.touched, 0, tile.flags + tile.flagBytes - tile.touched);
}

/** Notes that the columns `first` to `last` have flags. */
export function markTouched(touchedOrigin: usize, first: u32, last: u32): void {
  let word = touchedOrigin + (first >> 6) * 8;
  // Shifts count modulo 64.
  let bits = (<u64>-1) << first;
  const lastWord = touchedOrigin + (last >> 6) * 8;
  if (word != lastWord) {
    do {
      store<u64>(word, load<u64>(word) | bits);
      bits = -1;
    } while ((word += 8) != lastWord);
  }
  store<u64>(lastWord, load<u64>(lastWord) | (bits & ~((<u64>-2) << last)));
}

export function unmarkTouched(touchedOrigin: usize, column: u32): void {
  const word = touchedOrigin + (column >> 6) * 8;
  store<u64>(word, load<u64>(word) & ~((<u64>1) << column));
}
