// The plotter for 16 samples: an edge's mask for a whole column is two table look-ups. See mask-tables.ts.
// The tables move an edge by up to 0.042 px.
import { Plot } from '../layouts/edge-table';
import { addFlags } from './flags';
import { maskTablesFor } from './mask-tables';

/** The top half of lane 0 of `distance` is byte 0's, x 64. The offsets give the other bytes'. */
function samplesRightOfEdge(
  distance: v128,
  offsetLow: v128,
  offsetHigh: v128,
  lowerTable: v128,
  upperTable: v128,
): v128 {
  const base = v128.shuffle<u16>(distance, distance, 1, 1, 1, 1, 1, 1, 1, 1);
  const low = i16x8.shr_s(i16x8.add_sat_s(offsetLow, base), 6);
  const high = i16x8.shr_s(i16x8.add_sat_s(offsetHigh, base), 6);
  // A swizzle gives no bits for a negative index, as it should.
  const index = i8x16.min_s(i8x16.splat(15), i8x16.narrow_i16x8_s(low, high));
  return v128.bitselect(i8x16.swizzle(lowerTable, index), i8x16.swizzle(upperTable, index), i16x8.splat(0x00ff));
}

/**
 * Adds an edge's flags to the columns from `at` to `last`: each gets the samples that it has right of the edge and the
 * one before had not. `record` is the plot as a vector, with the distance at the first of these columns.
 */
export function plotByTable(
  plot: Plot,
  record: v128,
  rows: v128,
  subtract: v128,
  at: usize,
  last: usize,
  depth: i32,
  stride: usize,
): void {
  const tables = maskTablesFor(plot.tableSlope);
  const lowerTable = v128.load(tables);
  const upperTable = v128.load(tables, 16);
  const q = v128.shuffle<u16>(record, record, 4, 4, 4, 4, 4, 4, 4, 4);
  // h k / 32 and -8 i q, from factors in Q15.
  const k = v128.shuffle<u16>(record, record, 3, 3, 3, 3, 3, 3, 3, 3);
  const halfShift = i16x8.q15mulr_sat_s(k, i16x8(-1024, 1024, -1024, 1024, -1024, 1024, -1024, 1024));
  const byteStepsLow = i16x8(0, -2048, -4096, -6144, -8192, -10240, -12288, -14336);
  const byteStepsHigh = i16x8(-16384, -18432, -20480, -22528, -24576, -26624, -28672, -30720);
  const offsetLow = i16x8.add(i16x8.q15mulr_sat_s(q, byteStepsLow), halfShift);
  const offsetHigh = i16x8.add(i16x8.q15mulr_sat_s(q, byteStepsHigh), halfShift);

  // Most edges lie within one column, so the first stays outside the loop.
  let passed = v128.and(rows, samplesRightOfEdge(record, offsetLow, offsetHigh, lowerTable, upperTable));
  addFlags(at, depth, stride, passed, subtract);
  const step = v128.shuffle<u32>(record, record, 1, 1, 1, 1);
  let distance = record;
  for (at += stride; at < last; at += stride) {
    distance = i32x4.add(distance, step);
    const mask = v128.and(rows, samplesRightOfEdge(distance, offsetLow, offsetHigh, lowerTable, upperTable));
    addFlags(at, depth, stride, v128.xor(mask, passed), subtract);
    passed = mask;
  }
  addFlags(at, depth, stride, v128.xor(rows, passed), subtract);
}
