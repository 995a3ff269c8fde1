// Plotting: a draw's plots in, flags out, for a window of a tile's columns.
import { streamLoad } from '../../../gpgpu-sim/device/streams';
import { Plot } from '../layouts/edge-table';
import { Tile } from '../layouts/tile';
import { VECTOR, zeros } from '../vectors';
import { plotExactly } from './exact-plotter';
import { addFlags, addToWindings, flagOrigin, markTouched, noteOverflow, TRIAL, unmarkTouched } from './flags';
import { maskSetFor, rowsBelow } from './mask-tables';
import { plotByTable } from './table-plotter';

/** A plot's second half is read as one word, since a shift is cheaper than a load. This moves a field to its low end. */
function fieldOf(word: u64, offset: usize): u32 {
  const shift = <u32>(8 * (offset % 8));
  return shift < 32 ? (<u32>word) >> shift : <u32>(word >> shift);
}

/**
 * Plots into the columns from `left` to `right - 1`; flags further right land in column `right`. Edges wholly to the left
 * are the backdrop. A `wide` draw adds them to the running winding numbers, and notes the columns that it touches.
 * Nothing lies outside a `whole` row of the surface. Returns the plots' first column, and above that their last.
 */
export function plotRun(
  tile: Tile,
  plots: usize,
  plotsEnd: usize,
  left: u32,
  right: u32,
  whole: bool,
  wide: bool,
  exact: bool,
  depth: i32,
  stride: usize,
): u32 {
  const origin = flagOrigin(tile, left, depth, stride);
  const maskSet = maskSetFor(tile.sampleShift);
  const touchedOrigin = tile.touchedOrigin;
  // Over whole plots; only the columns' lanes matter.
  let least = v128.not(zeros());
  let most = zeros();
  let overflow = zeros();
  do {
    const bytes = min(plotsEnd - plots, tile.plotBufferBytes);
    let at = streamLoad(tile.plotBuffer, plots, bytes);
    const end = at + bytes;
    plots += bytes;
    do {
      const plot = changetype<Plot>(at);
      let record = v128.load(at);
      least = i16x8.min_u(least, record);
      most = i16x8.max_u(most, record);
      const fields = load<u64>(at + 8);
      // Of the rows that the edge crosses, these are all if it falls, and none if it rises.
      const subtract = rowsBelow(fieldOf(fields, offsetof<Plot>('fromRow')) & 0xff);
      const rows = v128.xor(subtract, rowsBelow(fieldOf(fields, offsetof<Plot>('toRow')) & 0xff));
      let first = fieldOf(fields, offsetof<Plot>('firstColumn')) & 0xffff;
      let last = fieldOf(fields, offsetof<Plot>('lastColumn'));
      at += VECTOR;
      if (!whole && <i32>((first - left) | (right - 1 - last)) < 0) {
        if (first >= right) continue;
        if (last <= left) {
          if (wide) overflow = v128.or(overflow, addToWindings(tile, depth, stride, rows, subtract));
          else addFlags(origin + left * stride, depth, stride, rows, subtract);
          continue;
        }
        record = i32x4.replace_lane(record, 0, plot.start - plot.step * (max(first, left) - first));
        first = max(first, left);
        last = min(last, right);
      }
      if (wide) markTouched(touchedOrigin, first, last);
      const from = origin + first * stride;
      const to = origin + last * stride;
      const overflowed = exact
        ? plotExactly(plot, tile.sampleShift, first - plot.firstColumn, rows, subtract, from, to, stride)
        : plotByTable(maskSet, record, <i16>fields, rows, subtract, from, to, depth, stride);
      overflow = v128.or(overflow, overflowed);
    } while (at < end);
  } while (plots < plotsEnd);
  // Column `right` only gathers what lies beyond, and is never resolved.
  if (wide) unmarkTouched(touchedOrigin, right);
  if (depth == TRIAL) noteOverflow(tile, overflow);
  return (<u32>i16x8.extract_lane_u(least, 6)) | ((<u32>i16x8.extract_lane_u(most, 7)) << 16);
}
