// Plotting: a draw's plots in, flags out, for a window of a tile's columns.
import { streamLoad } from '../../../gpgpu-sim/device/streams';
import { Plot } from '../layouts/edge-table';
import { Tile } from '../layouts/tile';
import { VECTOR, zeros } from '../vectors';
import { plotExactly } from './exact-plotter';
import { addFlags, fallsMask, flagOrigin, markTouched, rowsOf } from './flags';
import { plotByTable } from './table-plotter';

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
  const origin = flagOrigin(tile, left, stride);
  const touchedOrigin = tile.touchedOrigin;
  // Over whole plots; only the columns' lanes matter.
  let least = v128.not(zeros());
  let most = zeros();
  do {
    const bytes = min(plotsEnd - plots, tile.plotBufferBytes);
    let at = streamLoad(tile.plotBuffer, plots, bytes);
    const end = at + bytes;
    plots += bytes;
    for (; at < end; at += VECTOR) {
      const plot = changetype<Plot>(at);
      let record = v128.load(at);
      least = i16x8.min_u(least, record);
      most = i16x8.max_u(most, record);
      let first: u32 = plot.firstColumn;
      let last: u32 = plot.lastColumn;
      let lastTouched = last;
      if (first < left || last >= right) {
        if (first >= right) continue;
        if (last <= left) {
          addFlags(wide ? tile.flags : tile.flags + stride, depth, stride, rowsOf(record), fallsMask(record));
          continue;
        }
        first = max(first, left);
        last = min(last, right);
        lastTouched = min(last, right - 1);
        record = i32x4.replace_lane(record, 0, plot.start + plot.step * <i32>(first - plot.firstColumn));
      }
      if (wide) markTouched(touchedOrigin, first, lastTouched);
      const from = origin + first * stride;
      const to = origin + last * stride;
      if (exact)
        plotExactly(
          plot,
          tile.sampleShift,
          first - plot.firstColumn,
          rowsOf(record),
          fallsMask(record),
          from,
          to,
          stride,
        );
      else plotByTable(plot, record, rowsOf(record), fallsMask(record), from, to, depth, stride);
    }
  } while (plots < plotsEnd);
  return (<u32>i16x8.extract_lane_u(least, 6)) | ((<u32>i16x8.extract_lane_u(most, 7)) << 16);
}
