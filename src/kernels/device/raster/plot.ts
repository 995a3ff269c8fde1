// Plotting: a draw's plots in, flags out, for a window of a tile's columns.
import { streamLoad } from '../../../gpgpu-sim/device/streams';
import { Plot } from '../layouts/edge-table';
import { Tile } from '../layouts/tile';
import { VECTOR, zeros } from '../vectors';
import { plotExactly } from './exact-plotter';
import { addFlags, addToWindings, flagOrigin, markTouched, noteOverflow, TRIAL } from './flags';
import { maskSetFor, rowsBelow } from './mask-tables';
import { plotByTable } from './table-plotter';

/** A plot is read as two words, since a shift is cheaper than a load. This moves a field to the low end of its word. */
function fieldOf(word: u64, offset: usize): u64 {
  return word >> (8 * (offset % 8));
}

/**
 * Plots into the columns from `left` to `right - 1`; flags further right land in column `right`. Edges wholly to the left
 * are the backdrop. A `wide` draw adds them to the running winding numbers, and notes the columns that it touches.
 * Returns the plots' first column, and above that their last.
 */
export function plotRun(
  tile: Tile,
  plots: usize,
  plotsEnd: usize,
  left: u32,
  right: u32,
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
      const record = v128.load(at);
      least = i16x8.min_u(least, record);
      most = i16x8.max_u(most, record);
      const head = load<u64>(at);
      const tail = load<u64>(at + 8);
      const fromRow = <u8>fieldOf(tail, offsetof<Plot>('fromRow'));
      const toRow = <u8>fieldOf(tail, offsetof<Plot>('toRow'));
      const rows = v128.xor(rowsBelow(fromRow), rowsBelow(toRow));
      const subtract = i32x4.splat((<i32>toRow - <i32>fromRow) >> 31);
      const step = <u32>fieldOf(head, offsetof<Plot>('step'));
      let distance = <u32>head;
      let first: u32 = <u16>fieldOf(tail, offsetof<Plot>('firstColumn'));
      let last = <u32>fieldOf(tail, offsetof<Plot>('lastColumn'));
      let lastTouched = last;
      at += VECTOR;
      if (<i32>((first - left) | (right - 1 - last)) < 0) {
        if (first >= right) continue;
        if (last <= left) {
          if (wide) overflow = v128.or(overflow, addToWindings(tile, depth, stride, rows, subtract));
          else addFlags(origin + left * stride, depth, stride, rows, subtract);
          continue;
        }
        distance -= step * (max(first, left) - first);
        first = max(first, left);
        last = min(last, right);
        lastTouched = min(last, right - 1);
      }
      if (wide) markTouched(touchedOrigin, first, lastTouched);
      const from = origin + first * stride;
      const to = origin + last * stride;
      const overflowed = exact
        ? plotExactly(plot, tile.sampleShift, first - plot.firstColumn, rows, subtract, from, to, stride)
        : plotByTable(maskSet, distance, step, <i16>tail, rows, subtract, from, to, depth, stride);
      overflow = v128.or(overflow, overflowed);
    } while (at < end);
  } while (plots < plotsEnd);
  if (depth == TRIAL) noteOverflow(tile, overflow);
  return (<u32>i16x8.extract_lane_u(least, 6)) | ((<u32>i16x8.extract_lane_u(most, 7)) << 16);
}
