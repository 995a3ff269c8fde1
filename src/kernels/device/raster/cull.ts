// Culling, for tiles that are narrow beside their strip: a draw's plots in, the few that matter to one tile out.
// Plots to its right are dropped. Those to its left only add to the winding numbers, by the rows between their ends, so
// any that follow on from one another merge into one.
import { streamLoad } from '../../../gpgpu-sim/device/streams';
import { DrawFlags } from '../../shared/tiles';
import { fillDraw } from '../clip/clipped-fill';
import { Plot } from '../layouts/edge-table';
import { Draw, Tile } from '../layouts/tile';
import { paintSpan } from '../paint/dispatch';
import { VECTOR } from '../vectors';
import { planesFor } from './fill';
import { rowsBelow } from './mask-tables';

/** Writes a plot that lies wholly outside the tile, in one column. Returns the address after it. */
function addOutsider(at: usize, column: u32, fromRow: u32, toRow: u32): usize {
  const plot = changetype<Plot>(at);
  plot.fromRow = <u8>fromRow;
  plot.toRow = <u8>toRow;
  plot.firstColumn = plot.lastColumn = <u16>column;
  return at + VECTOR;
}

/**
 * Culls into the tile's plot buffer, and returns the end of the list, or 0 if it does not fit with a plot to spare.
 * @outOfLine
 */
function cull(tile: Tile, plots: usize, plotsEnd: usize, left: u32, right: u32): usize {
  const window = tile.scratch;
  const windowBytes = tile.columns * VECTOR;
  const full = tile.plotBuffer + tile.plotBufferBytes - 2 * VECTOR;
  let kept = tile.plotBuffer;
  // The merged plot on the left that is still open.
  let fromRow: u32 = 0;
  let toRow: u32 = 0;
  do {
    const bytes = min(plotsEnd - plots, windowBytes);
    let at = streamLoad(window, plots, bytes);
    const end = at + bytes;
    plots += bytes;
    do {
      const plot = changetype<Plot>(at);
      if (<u32>plot.lastColumn <= left) {
        if (<u32>plot.fromRow != toRow) {
          if (fromRow != toRow) {
            if (kept >= full) return 0;
            kept = addOutsider(kept, 0, fromRow, toRow);
          }
          fromRow = plot.fromRow;
        }
        toRow = plot.toRow;
      } else if (<u32>plot.firstColumn < right) {
        if (kept >= full) return 0;
        v128.store(kept, v128.load(at));
        kept += VECTOR;
      }
    } while ((at += VECTOR) < end);
  } while (plots < plotsEnd);
  return fromRow == toRow ? kept : addOutsider(kept, 0, fromRow, toRow);
}

/** As `fillDraw`, for a run of that many chains, most of whose plots may lie outside the columns. */
export function fillCulled(
  tile: Tile,
  draw: Draw,
  plots: usize,
  plotsEnd: usize,
  left: u32,
  right: u32,
  chains: u32,
): void {
  // A clip needs the plot buffer for its mask.
  const keptEnd: usize = draw.flags & DrawFlags.Clipped ? 0 : cull(tile, plots, plotsEnd, left, right);
  if (keptEnd != 0) {
    plots = tile.plotBuffer;
    const count = <u32>((keptEnd - plots) / VECTOR);
    const first = changetype<Plot>(plots);
    if (count == 0) return;
    if (count == 1 && first.lastColumn == 0) {
      paintSpan(tile, draw, left, right, v128.xor(rowsBelow(first.fromRow), rowsBelow(first.toRow)));
      return;
    }
    // A plot on the right keeps the draw as wide as it was. Each that was kept moves a winding number by one at most.
    plotsEnd = addOutsider(keptEnd, right, 0, 0);
    chains = min(chains, 2 * count);
  }
  fillDraw(tile, draw, plots, plotsEnd, left, right, planesFor(draw, chains));
}
