// Resolving: flags in, painted columns out. It sums the flags from left to right, and leaves them clear.
import { COLUMN_BYTES, OPAQUE, Pipeline } from '../../shared/tiles';
import { Draw, Tile } from '../layouts/tile';
import { blendColumn, weightsOf } from '../paint/blend';
import { columnAt, expandColumns, roundColumns } from '../paint/colour-blocks';
import { paintCoverage, paintSpan } from '../paint/dispatch';
import { fillVectors, VECTOR, zeros } from '../vectors';
import {
  clearFlags,
  DEEP,
  flagOrigin,
  hasOverflowed,
  noteOverflow,
  REGISTER_PLANES,
  TRIAL,
  TRIAL_WINDING_PLANES,
} from './flags';

/** A full adder's carry: the incoming one where the two bits differ, and either bit where they agree. */
function carryOut(a: v128, b: v128, carry: v128): v128 {
  return v128.bitselect(carry, b, v128.xor(a, b));
}

function sumOf(a: v128, b: v128, carry: v128): v128 {
  return v128.xor(v128.xor(a, b), carry);
}

/** Adds the planes that are not in registers. Returns the samples at which their sum is not zero. */
function sumDeepPlanes(windings: usize, flags: usize, stride: usize, carry: v128): v128 {
  let inside = zeros();
  for (let plane = VECTOR * REGISTER_PLANES; plane < stride; plane += VECTOR) {
    const winding = v128.load(windings + plane);
    const flag = v128.load(flags + plane);
    const sum = sumOf(winding, flag, carry);
    v128.store(windings + plane, sum);
    inside = v128.or(inside, sum);
    carry = carryOut(winding, flag, carry);
  }
  return inside;
}

/**
 * Sums `count` columns of flags. If it `blends`, the draw's colour goes into the colours at `out`; otherwise the weights
 * do. If it `resumes`, the winding numbers come from the tile and go back to it. Returns the last column's mask.
 */
function sumColumns(
  tile: Tile,
  draw: Draw,
  opacity: u16,
  flags: usize,
  count: u32,
  out: usize,
  blends: bool,
  resumes: bool,
  depth: i32,
  stride: usize,
): v128 {
  const colour = i32x4.splat(draw.colour);
  const opacities = i16x8.splat(opacity);
  const windings = tile.flags;
  const end = flags + count * stride;
  let w0 = resumes ? v128.load(windings) : zeros();
  let w1 = resumes && depth > 1 ? v128.load(windings + VECTOR) : zeros();
  let w2 = resumes && depth > 2 ? v128.load(windings + 2 * VECTOR) : zeros();
  let w3 = resumes && depth > 3 ? v128.load(windings + 3 * VECTOR) : zeros();
  let w4 = depth == TRIAL ? v128.load(windings + 4 * VECTOR) : zeros();
  let w5 = depth == TRIAL ? v128.load(windings + 5 * VECTOR) : zeros();
  let overflow = zeros();
  let inside: v128;
  do {
    const f0 = v128.load(flags);
    const f1 = depth > 1 ? v128.load(flags + VECTOR) : zeros();
    const f2 = depth > 2 ? v128.load(flags + 2 * VECTOR) : zeros();
    const f3 = depth > 3 ? v128.load(flags + 3 * VECTOR) : zeros();
    const c1 = v128.and(w0, f0);
    const c2 = carryOut(w1, f1, c1);
    const c3 = carryOut(w2, f2, c2);
    const c4 = carryOut(w3, f3, c3);
    // A trial's counts are signed, so their last plane stands for the higher ones too.
    const c5 = carryOut(w4, f3, c4);
    inside = w0 = v128.xor(w0, f0);
    if (depth > 1) inside = v128.or(inside, (w1 = sumOf(w1, f1, c1)));
    if (depth > 2) inside = v128.or(inside, (w2 = sumOf(w2, f2, c2)));
    if (depth > 3) inside = v128.or(inside, (w3 = sumOf(w3, f3, c3)));
    if (depth == DEEP) inside = v128.or(inside, sumDeepPlanes(windings, flags, stride, c4));
    if (depth == TRIAL) {
      overflow = v128.or(overflow, v128.andnot(v128.xor(f3, c5), v128.xor(w5, f3)));
      inside = v128.or(inside, v128.or((w4 = sumOf(w4, f3, c4)), (w5 = sumOf(w5, f3, c5))));
    }
    clearFlags(flags, depth, stride);

    if (blends) blendColumn(out, colour, weightsOf(inside, opacities));
    else v128.store(out, weightsOf(inside, opacities));
    out += blends ? <usize>COLUMN_BYTES : VECTOR;
    flags += stride;
  } while (flags < end);

  if (resumes) v128.store(windings, w0);
  if (resumes && depth > 1) v128.store(windings + VECTOR, w1);
  if (resumes && depth > 2) v128.store(windings + 2 * VECTOR, w2);
  if (resumes && depth > 3) v128.store(windings + 3 * VECTOR, w3);
  if (depth == TRIAL) {
    v128.store(windings + 4 * VECTOR, w4);
    v128.store(windings + 5 * VECTOR, w5);
    noteOverflow(tile, overflow);
  }
  return inside;
}

/** Blends a colour into the columns `from` to `to - 1`, by the weights in the tile's scratch space. */
function blendWeighted(tile: Tile, draw: Draw, from: u32, to: u32): void {
  const colour = i32x4.splat(draw.colour);
  const end = columnAt(tile, to);
  let at = columnAt(tile, from);
  let weights = tile.scratch;
  do {
    blendColumn(at, colour, v128.load(weights));
    weights += VECTOR;
  } while ((at += COLUMN_BYTES) < end);
}

/** Sums and paints the columns `from` to `to - 1`. Returns the last one's mask. A trial that overflows paints none. */
export function resolveColumns(
  tile: Tile,
  draw: Draw,
  origin: usize,
  from: u32,
  to: u32,
  resumes: bool,
  depth: i32,
  stride: usize,
): v128 {
  const flags = origin + from * stride;
  const solid = draw.pipeline == Pipeline.Solid;
  expandColumns(tile, from, to);
  let inside: v128;
  if (solid && depth < TRIAL) {
    inside = sumColumns(tile, draw, draw.opacity, flags, to - from, columnAt(tile, from), true, resumes, depth, stride);
  } else {
    const opacity = solid ? draw.opacity : <u16>OPAQUE;
    inside = sumColumns(tile, draw, opacity, flags, to - from, tile.scratch, false, resumes, depth, stride);
    if (depth == TRIAL && hasOverflowed(tile)) return inside;
    if (depth >= TRIAL && solid) blendWeighted(tile, draw, from, to);
    else paintCoverage(tile, draw, from, to, VECTOR);
  }
  if (solid) roundColumns(tile, from, to);
  return inside;
}

function backdropMask(tile: Tile, bytes: usize): v128 {
  let inside = v128.load(tile.flags);
  for (let plane = VECTOR; plane < bytes; plane += VECTOR) inside = v128.or(inside, v128.load(tile.flags + plane));
  return inside;
}

/**
 * Resolves each run of touched columns, all within `first` to `last`. Between two runs the mask does not change.
 * Returns the column that it reached, which is `right` unless a trial overflows.
 */
export function resolveTouched(
  tile: Tile,
  draw: Draw,
  left: u32,
  right: u32,
  first: u32,
  last: u32,
  depth: i32,
  stride: usize,
): u32 {
  const origin = flagOrigin(tile, left, depth, stride);
  const windingBytes = depth == TRIAL ? TRIAL_WINDING_PLANES * VECTOR : stride;
  let inside = backdropMask(tile, windingBytes);
  let done = left;
  const words = tile.touchedOrigin;
  const lastWord = words + (last >> 6) * 8;
  for (let word = words + (first >> 6) * 8; word <= lastWord; word += 8) {
    let bits = load<u64>(word);
    while (bits == 0 && word < lastWord) bits = load<u64>((word += 8));
    store<u64>(word, 0);
    const column = <u32>(word - words) * 8;
    while (bits) {
      // Clears the lowest run of bits, and sets the one after it.
      const carried = bits + (bits & -bits);
      const from = column + <u32>ctz(bits);
      if (from > done && v128.any_true(inside)) paintSpan(tile, draw, done, from, inside);
      done = column + <u32>ctz(carried);
      bits &= carried;
      inside = resolveColumns(tile, draw, origin, from, done, true, depth, stride);
      if (depth == TRIAL && hasOverflowed(tile)) return from;
    }
  }
  if (done < right && v128.any_true(inside)) paintSpan(tile, draw, done, right, inside);
  if (depth == TRIAL) fillVectors(tile.flags, tile.flags + windingBytes, zeros());
  else clearFlags(tile.flags, depth, stride);
  return right;
}
