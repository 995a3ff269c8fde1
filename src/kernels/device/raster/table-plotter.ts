// The plotter for 16 samples: an edge's mask for a whole column is two table look-ups. See mask-tables.ts.
// The tables move an edge by up to 0.04 px.
import { highBytes } from '../vectors';
import { addFlags } from './flags';
import { maskTablesFor } from './mask-tables';

/** `distance` is byte 8's, and the offsets give the other bytes'. */
function samplesRightOfEdge(
  distance: i32,
  offsetsLow: v128,
  offsetsHigh: v128,
  lowerTable: v128,
  upperTable: v128,
): v128 {
  const base = i16x8.splat(<i16>(distance >> 16));
  const low = i16x8.add_sat_s(offsetsLow, base);
  const high = i16x8.add_sat_s(offsetsHigh, base);
  // Doubling leaves the whole part in the high byte. A swizzle gives no bits for a negative index, as it should.
  const index = i8x16.min_s(i8x16.splat(15), highBytes(i16x8.add_sat_s(low, low), i16x8.add_sat_s(high, high)));
  return v128.bitselect(i8x16.swizzle(lowerTable, index), i8x16.swizzle(upperTable, index), i16x8.splat(0x00ff));
}

/**
 * Adds an edge's flags to the columns from `at` to `last`: each gets the samples that it has right of the edge and the
 * one before had not. `distance` is that of the first.
 */
export function plotByTable(
  distance: i32,
  step: i32,
  tableSlope: i32,
  rows: v128,
  subtract: v128,
  at: usize,
  last: usize,
  depth: i32,
  stride: usize,
): void {
  const q = i16x8.splat(<i16>tableSlope);
  const offsetsLow = i16x8.mul(q, i16x8(8, 7, 6, 5, 4, 3, 2, 1));
  const offsetsHigh = i16x8.sub(offsetsLow, i16x8.shl(q, 3));
  const tables = maskTablesFor(tableSlope);
  const lowerTable = v128.load(tables);
  const upperTable = v128.load(tables + 16);

  // Most edges lie within one column, so the first stays outside the loop.
  let passed = v128.and(rows, samplesRightOfEdge(distance, offsetsLow, offsetsHigh, lowerTable, upperTable));
  addFlags(at, depth, stride, passed, subtract);
  at += stride;
  if (at < last) {
    do {
      distance += step;
      const mask = v128.and(rows, samplesRightOfEdge(distance, offsetsLow, offsetsHigh, lowerTable, upperTable));
      addFlags(at, depth, stride, v128.xor(mask, passed), subtract);
      passed = mask;
      at += stride;
    } while (at < last);
  }
  addFlags(last, depth, stride, v128.xor(rows, passed), subtract);
}
