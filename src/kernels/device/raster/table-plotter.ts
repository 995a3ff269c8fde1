// The plotter for 8 and 16 samples: an edge's mask for a whole column is two table look-ups. See mask-tables.ts.
// The tables move an edge by up to 0.04 px.
import { splatLane, zipHighBytes } from '../vectors';
import { addFlags } from './flags';
import { byteStepsFor, maskTablesFor } from './mask-tables';

// A whole `Plot` is one vector, and a splat of a lane takes fewer instructions than a splat of a load.

function greatestDistanceOf(plot: v128): v128 {
  return v128.shuffle<u16>(plot, plot, 1, 1, 1, 1, 1, 1, 1, 1);
}

function tableSlopeOf(plot: v128): v128 {
  return v128.shuffle<u16>(plot, plot, 4, 4, 4, 4, 4, 4, 4, 4);
}

function stepOf(plot: v128): v128 {
  return splatLane(plot, 1);
}

/** In the plot's first column. The offsets lead from its greatest distance to those of each pixel's two halves. */
function samplesRightOfEdge(
  plot: v128,
  lowerOffsets: v128,
  upperOffsets: v128,
  lowerTable: v128,
  upperTable: v128,
): v128 {
  const greatest = greatestDistanceOf(plot);
  // A word's high byte is its index. The subtraction stops at 0, and a swizzle gives no bits past 15, so nothing needs clamping.
  return zipHighBytes(
    i8x16.swizzle(lowerTable, i16x8.sub_sat_u(greatest, lowerOffsets)),
    i8x16.swizzle(upperTable, i16x8.sub_sat_u(greatest, upperOffsets)),
  );
}

/**
 * Adds an edge's flags to the columns from `at` to `last`: each gets the samples that it has right of the edge and the
 * one before had not. Returns what `addFlags` does.
 */
export function plotByTable(
  maskSet: usize,
  plot: v128,
  tableSlope: i32,
  rows: v128,
  subtract: v128,
  at: usize,
  last: usize,
  depth: i32,
  stride: usize,
): v128 {
  const q = tableSlopeOf(plot);
  const lowerOffsets = i16x8.mul(q, byteStepsFor(tableSlope));
  const upperOffsets = i16x8.sub(lowerOffsets, q);
  const tables = maskTablesFor(maskSet, tableSlope);
  const lowerTable = v128.load(tables);
  const upperTable = v128.load(tables + 16);

  // Most edges lie within one column, so that case has its own way out, with no values to merge.
  let passed = v128.and(rows, samplesRightOfEdge(plot, lowerOffsets, upperOffsets, lowerTable, upperTable));
  let overflow = addFlags(at, depth, stride, passed, subtract);
  at += stride;
  if (at >= last) return v128.or(overflow, addFlags(last, depth, stride, v128.xor(rows, passed), subtract));

  const step = stepOf(plot);
  do {
    plot = i32x4.sub(plot, step);
    const mask = v128.and(rows, samplesRightOfEdge(plot, lowerOffsets, upperOffsets, lowerTable, upperTable));
    overflow = v128.or(overflow, addFlags(at, depth, stride, v128.xor(mask, passed), subtract));
    passed = mask;
    at += stride;
  } while (at < last);
  return v128.or(overflow, addFlags(at, depth, stride, v128.xor(rows, passed), subtract));
}
