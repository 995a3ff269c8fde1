// The resident schedule. A work item is a tile: its colours stay in the LMB through all the batch's draws, and are stored once.
import { streamLoad } from '../../../gpgpu-sim/device/streams';
import { BLOCK_COLUMNS, COLUMN_BYTES } from '../../shared/tiles';
import { fillDraw } from '../clip/clipped-fill';
import { EdgeTable, PlotRun } from '../layouts/edge-table';
import { Draw, Tile } from '../layouts/tile';
import { resetColours, storeColours } from '../paint/colour-blocks';
import { bytesOf, copyRecord, loadRecord } from '../records';
import { fillVectors, zeros } from '../vectors';
import { buildTable, prepareEdgeTables } from './edge-table';
import { planesFor } from './fill';

export function moveTo(tile: Tile, strip: u32, left: u32): void {
  tile.strip = strip;
  tile.left = left;
  tile.right = min(left + tile.columns, tile.regionRight);
  tile.colourOrigin = tile.colours - left * COLUMN_BYTES;
  tile.blockStateOrigin = tile.blockStates - left / BLOCK_COLUMNS;
  tile.touchedOrigin = tile.touched - (left >> 6) * 8;
}

/** If the runs are `measured`, those that lie wholly to one side of the tile are passed over. */
function drawTable(tile: Tile, table: EdgeTable, measured: bool): void {
  const runsEnd = table.runsEnd;
  let plots = table.plots;
  let window = table.runs;
  resetColours(tile);
  for (; window < runsEnd; window += tile.runBufferBytes) {
    const bytes = min(runsEnd - window, tile.runBufferBytes);
    const runs = streamLoad(tile.runBuffer, window, bytes);
    for (let at = runs; at < runs + bytes; at += bytesOf<PlotRun>()) {
      const run = changetype<PlotRun>(at);
      const plotsEnd = run.plotsEnd;
      const left = measured ? max<u32>(tile.left, run.firstColumn) : tile.left;
      const right = measured ? min<u32>(tile.right, run.lastColumn) : tile.right;
      if (left < right) {
        const draw = loadRecord<Draw>(tile.drawBuffer, tile.draws + run.draw * bytesOf<Draw>());
        fillDraw(tile, draw, plots, plotsEnd, left, right, planesFor(draw, run.chains));
      }
      plots = plotsEnd;
    }
  }
  storeColours(tile);
}

export function paintTilePrologue(args: usize, lmb: usize): void {
  const tile = copyRecord<Tile>(lmb, args);
  tile.drawBuffer += lmb;
  tile.stencil += lmb;
  tile.shaderBuffer += lmb;
  tile.runBuffer += lmb;
  tile.plotBuffer += lmb;
  tile.colours += lmb;
  tile.blockStates += lmb;
  tile.scratch += lmb;
  tile.touched += lmb;
  tile.flags += lmb;
  // The flags follow the touched bits.
  fillVectors(tile.touched, tile.flags + tile.flagBytes, zeros());
}

/** One of the several tiles of a strip, whose edge table is built already. */
export function paintTile(_args: usize, lmb: usize, item: u32): void {
  const tile = changetype<Tile>(lmb);
  const strip = item / tile.tilesPerStrip;
  moveTo(tile, tile.firstStrip + strip, tile.regionLeft + (item % tile.tilesPerStrip) * tile.columns);
  drawTable(tile, loadRecord<EdgeTable>(tile.drawBuffer, tile.tables + strip * bytesOf<EdgeTable>()), true);
}

export function paintStripPrologue(args: usize, lmb: usize): void {
  const tile = changetype<Tile>(lmb);
  paintTilePrologue(args, lmb);
  tile.edgeTableWorkspace += lmb;
  prepareEdgeTables(tile.edgeTableJob, lmb, tile.edgeTableWorkspace);
}

/** A tile that is a whole strip. It builds its own edge table, which then need not leave the LMB. */
export function paintStrip(_args: usize, lmb: usize, item: u32): void {
  const tile = changetype<Tile>(lmb);
  moveTo(tile, tile.firstStrip + item, tile.regionLeft);
  drawTable(tile, buildTable(tile.edgeTableJob, tile.edgeTableWorkspace, tile.strip, false), false);
}
