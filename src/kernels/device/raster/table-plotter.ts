// The plotter for 8 and 16 samples: an edge's mask for a whole column is two table look-ups. See mask-tables.ts.
// The tables move an edge by up to 0.04 px.
import { highBytes } from '../vectors';
import { addFlags } from './flags';
import { byteStepsFor, maskTablesFor } from './mask-tables';

/** A select overwrites its mask. Loading it afresh leaves the vector unit freer than copying it would. */
const LOWER_HALVES = memory.data<u16>([255, 255, 255, 255, 255, 255, 255, 255], 16);

/** `distance` is the column's greatest, and the offsets give each byte's. */
function samplesRightOfEdge(
  distance: u32,
  offsetsLow: v128,
  offsetsHigh: v128,
  lowerTable: v128,
  upperTable: v128,
): v128 {
  const greatest = i16x8.splat(<i16>(distance >> 16));
  // The subtraction stops at index 0, and a swizzle gives no bits past index 15, so nothing needs clamping.
  const index = highBytes(i16x8.sub_sat_u(greatest, offsetsLow), i16x8.sub_sat_u(greatest, offsetsHigh));
  return v128.bitselect(i8x16.swizzle(lowerTable, index), i8x16.swizzle(upperTable, index), v128.load(LOWER_HALVES));
}

/**
 * Adds an edge's flags to the columns from `at` to `last`: each gets the samples that it has right of the edge and the
 * one before had not. `distance` is that of the first. Returns what `addFlags` does.
 */
export function plotByTable(
  maskSet: usize,
  distance: u32,
  step: u32,
  tableSlope: i32,
  rows: v128,
  subtract: v128,
  at: usize,
  last: usize,
  depth: i32,
  stride: usize,
): v128 {
  const q = i16x8.splat(<i16>tableSlope);
  const offsetsLow = i16x8.mul(q, byteStepsFor(tableSlope));
  const offsetsHigh = i16x8.sub(offsetsLow, i16x8.shl(q, 3));
  const tables = maskTablesFor(maskSet, tableSlope);
  const lowerTable = v128.load(tables);
  const upperTable = v128.load(tables + 16);

  // Most edges lie within one column, so the first stays outside the loop.
  let passed = v128.and(rows, samplesRightOfEdge(distance, offsetsLow, offsetsHigh, lowerTable, upperTable));
  let overflow = addFlags(at, depth, stride, passed, subtract);
  at += stride;
  if (at < last) {
    do {
      distance -= step;
      const mask = v128.and(rows, samplesRightOfEdge(distance, offsetsLow, offsetsHigh, lowerTable, upperTable));
      overflow = v128.or(overflow, addFlags(at, depth, stride, v128.xor(mask, passed), subtract));
      passed = mask;
      at += stride;
    } while (at < last);
  }
  return v128.or(overflow, addFlags(last, depth, stride, v128.xor(rows, passed), subtract));
}
