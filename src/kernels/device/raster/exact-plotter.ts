// The plotter for 1 sample, and for 8 or 16 where the tables are too coarse: it works out every crossing.
// With fewer than 16 samples, each stands for several bits, so the later stages need not know.
import { QUEENS_16_LOWER, QUEENS_16_UPPER, QUEENS_8 } from '../../shared/samples';
import { Plot } from '../layouts/edge-table';
import { addressOf } from '../records';
import { addProduct, VECTOR, zeros } from '../vectors';
import { addFlags, DEEP, TRIAL } from './flags';

/** How far from its pixel's left side the sample on sample row `n` lies. */
export function sampleX(sampleShift: u32, n: u32): f32 {
  const queens: u32 = sampleShift == 3 ? QUEENS_8 : n < 8 ? QUEENS_16_LOWER : QUEENS_16_UPPER;
  const shift: f32 = sampleShift == 3 ? 0 : n < 8 ? -1.0 / 32 : 1.0 / 32;
  return sampleShift == 0 ? 0.5 : (<f32>((queens >> (4 * (n & 7))) & 7) + 0.5) / 8 + shift;
}

/** For each of the 8 pixel rows, the first column, counted from the plot's, whose sample `n` is right of the edge. */
function crossings(plot: Plot, sampleShift: u32, n: u32, xOfSample: f32): v128 {
  const x = f32x4.splat(load<f32>(addressOf(plot), offsetof<Plot>('start')) - xOfSample);
  const slope = f32x4.splat(load<f32>(addressOf(plot), offsetof<Plot>('step')));
  const rowOfSample = f32x4.splat(<f32>(<i32>(n << (4 - sampleShift)) - <i32>min(plot.fromRow, plot.toRow)));
  const lower = addProduct(x, slope, f32x4.add(rowOfSample, f32x4(0, 16, 32, 48)));
  const upper = addProduct(x, slope, f32x4.add(rowOfSample, f32x4(64, 80, 96, 112)));
  return i16x8.narrow_i32x4_u(i32x4.trunc_sat_f32x4_s(f32x4.ceil(lower)), i32x4.trunc_sat_f32x4_s(f32x4.ceil(upper)));
}

/** Crossings of sample `j` of a group of eight, which is a whole pixel or its lower or upper half. */
function queenCrossings(plot: Plot, sampleShift: u32, half: u32, j: u32): v128 {
  return crossings(plot, sampleShift, 8 * half + j, sampleX(sampleShift, 8 * half + j));
}

/** Appends a field of `bits` bits to each pixel's mask: 1 if the column has reached the crossing. */
function append(mask: v128, bits: u32, column: v128, crossing: v128): v128 {
  return i16x8.sub(i16x8.shl(mask, bits), i16x8.ge_u(column, crossing));
}

/** Four planes are always counted as for a trial. Other draws ignore the result. */
function addFlagsAtAnyDepth(at: usize, stride: usize, samples: v128, subtract: v128): v128 {
  if (stride == VECTOR) return addFlags(at, 1, stride, samples, subtract);
  if (stride == 2 * VECTOR) return addFlags(at, 2, stride, samples, subtract);
  if (stride == 3 * VECTOR) return addFlags(at, 3, stride, samples, subtract);
  if (stride == 4 * VECTOR) return addFlags(at, TRIAL, stride, samples, subtract);
  return addFlags(at, DEEP, stride, samples, subtract);
}

/** Plots one sample of each pixel if `sampleShift` is 0, and otherwise a group of eight. */
function plotSamples(
  plot: Plot,
  sampleShift: u32,
  half: u32,
  skipped: u32,
  rows: v128,
  subtract: v128,
  at: usize,
  last: usize,
  stride: usize,
): v128 {
  const single = sampleShift == 0;
  const c0 = queenCrossings(plot, sampleShift, half, 0);
  const c1 = queenCrossings(plot, sampleShift, half, 1);
  const c2 = queenCrossings(plot, sampleShift, half, 2);
  const c3 = queenCrossings(plot, sampleShift, half, 3);
  const c4 = queenCrossings(plot, sampleShift, half, 4);
  const c5 = queenCrossings(plot, sampleShift, half, 5);
  const c6 = queenCrossings(plot, sampleShift, half, 6);
  const c7 = queenCrossings(plot, sampleShift, half, 7);
  const bits: u32 = 16 >> sampleShift;
  let passed = zeros();
  let overflow = zeros();
  for (let column = i16x8.splat(<i16>skipped); at < last; at += stride, column = i16x8.add(column, i16x8.splat(1))) {
    let mask = i16x8.ge_u(column, c0);
    if (!single) {
      mask = append(
        append(append(i16x8.neg(i16x8.ge_u(column, c7)), bits, column, c6), bits, column, c5),
        bits,
        column,
        c4,
      );
      mask = append(
        append(append(append(mask, bits, column, c3), bits, column, c2), bits, column, c1),
        bits,
        column,
        c0,
      );
      // Fills each sample's field, or moves the half to its byte.
      mask = i16x8.mul(mask, i16x8.splat(<i16>(sampleShift == 3 ? 3 : half == 0 ? 1 : 0x100)));
    }
    mask = v128.and(mask, rows);
    overflow = v128.or(overflow, addFlagsAtAnyDepth(at, stride, v128.xor(mask, passed), subtract));
    passed = mask;
  }
  return v128.or(overflow, addFlagsAtAnyDepth(at, stride, v128.xor(rows, passed), subtract));
}

/**
 * Adds an edge's flags to the columns from `at` to `last`, the first of which is `skipped` past the plot's own.
 * Returns what `addFlags` does.
 * @outOfLine
 */
export function plotExactly(
  plot: Plot,
  sampleShift: u32,
  skipped: u32,
  rows: v128,
  subtract: v128,
  at: usize,
  last: usize,
  stride: usize,
): v128 {
  if (sampleShift == 0) return plotSamples(plot, 0, 0, skipped, rows, subtract, at, last, stride);
  if (sampleShift == 3) return plotSamples(plot, 3, 0, skipped, rows, subtract, at, last, stride);
  const lowerHalves = i16x8.splat(0x00ff);
  return v128.or(
    plotSamples(plot, 4, 0, skipped, v128.and(rows, lowerHalves), subtract, at, last, stride),
    plotSamples(plot, 4, 1, skipped, v128.andnot(rows, lowerHalves), subtract, at, last, stride),
  );
}
