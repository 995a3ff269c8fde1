// Edge flags. One vector holds a column of a strip: 8 pixels of 16 samples, a bit each. On each sample row that it
// crosses, an edge adds +1 or -1 to the first sample on its right, so the sum from the left is the winding number.
// Counts are bit planes, side by side: plane p holds bit p of a column's 128 counts.
//
// A `depth` is a literal: 1 to 4 planes, which stay in registers, or DEEP for any more.
import { Tile } from '../layouts/tile';
import { VECTOR, zeros } from '../vectors';

export const REGISTER_PLANES = 4;
export const DEEP = REGISTER_PLANES + 1;

/** The bytes from one column's planes to the next one's. */
export function strideOf(depth: i32, planes: u32): usize {
  return (depth == DEEP ? planes : <u32>depth) * VECTOR;
}

/** Where column 0's flags would be, when the tile's flags are those of the columns from `left` on. */
export function flagOrigin(tile: Tile, left: u32, stride: usize): usize {
  return tile.flags + stride - left * stride;
}

/** One step of a ripple counter: a carry goes on where the bit was 1, and a borrow where it was 0. */
function ripple(at: usize, carry: v128, subtract: v128): v128 {
  const old = v128.load(at);
  v128.store(at, v128.xor(old, carry));
  return v128.and(carry, v128.xor(old, subtract));
}

function rippleDeepPlanes(at: usize, stride: usize, carry: v128, subtract: v128): void {
  for (let plane = at + VECTOR * REGISTER_PLANES; plane < at + stride; plane += VECTOR)
    carry = ripple(plane, carry, subtract);
}

/** Returns the carry into plane 3, if there is such a plane. */
function rippleThreePlanes(at: usize, depth: i32, samples: v128, subtract: v128): v128 {
  let carry = ripple(at, samples, subtract);
  if (depth > 1) carry = ripple(at + VECTOR, carry, subtract);
  return depth > 2 ? ripple(at + 2 * VECTOR, carry, subtract) : carry;
}

/**
 * Adds 1 to a column's counts at `samples`; or -1, if `subtract` is all ones. In DEEP flags the first four planes are a
 * signed number, and the others count only its overflows. Those are rare, since rising and falling edges cancel.
 */
export function addFlags(at: usize, depth: i32, stride: usize, samples: v128, subtract: v128): void {
  const carry = rippleThreePlanes(at, depth, samples, subtract);
  if (depth < REGISTER_PLANES) return;
  const overflow = v128.xor(carry, ripple(at + 3 * VECTOR, carry, subtract));
  if (depth == DEEP && v128.any_true(overflow)) rippleDeepPlanes(at, stride, overflow, subtract);
}

/** As `addFlags`, for the running winding numbers, which are plain binary at any depth. */
export function addToWindings(tile: Tile, depth: i32, stride: usize, samples: v128, subtract: v128): void {
  const windings = tile.flags;
  let carry = rippleThreePlanes(windings, depth, samples, subtract);
  if (depth > 3) carry = ripple(windings + 3 * VECTOR, carry, subtract);
  if (depth == DEEP) rippleDeepPlanes(windings, stride, carry, subtract);
}

export function clearFlags(at: usize, depth: i32, stride: usize): void {
  v128.store(at, zeros());
  if (depth > 1) v128.store(at + VECTOR, zeros());
  if (depth > 2) v128.store(at + 2 * VECTOR, zeros());
  if (depth > 3) v128.store(at + 3 * VECTOR, zeros());
  if (depth < DEEP) return;
  for (let plane = at + VECTOR * REGISTER_PLANES; plane < at + stride; plane += VECTOR) v128.store(plane, zeros());
}

/** Notes that the columns `first` to `last` have flags. */
export function markTouched(touchedOrigin: usize, first: u32, last: u32): void {
  let word = touchedOrigin + (first >> 6) * 8;
  // Shifts count modulo 64.
  let bits = (<u64>-1) << first;
  for (const lastWord = touchedOrigin + (last >> 6) * 8; word != lastWord; word += 8) {
    store<u64>(word, load<u64>(word) | bits);
    bits = -1;
  }
  store<u64>(word, load<u64>(word) | (bits & ((<u64>-1) >> (63 - last))));
}
