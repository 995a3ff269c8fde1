// The resident schedule. A work item is a tile: its colours stay in the LMB through all the batch's draws, and are stored once.
import { streamLoad } from '../../../gpgpu-sim/device/streams';
import { BLOCK_COLUMNS, COLUMN_BYTES, DrawFlags } from '../../shared/tiles';
import { fillDraw } from '../clip/clipped-fill';
import { EdgeTable, EdgeTableJob, PlotRun } from '../layouts/edge-table';
import { Draw, Tile } from '../layouts/tile';
import { resetColours } from '../paint/colour-blocks';
import { storeColours } from '../paint/store-colours';
import { bytesOf, copyRecord, loadRecord } from '../records';
import { fillCulled } from './cull';
import { buildTable, prepareEdgeTables } from './edge-table';
import { planesFor } from './fill';
import { canFillWhole, fillWhole } from './fill-whole';
import { clearAllFlags } from './flags';

export function moveTo(tile: Tile, strip: u32, left: u32): void {
  tile.strip = strip;
  tile.left = left;
  tile.right = min(left + tile.columns, tile.regionRight);
  tile.colourOrigin = tile.colours - left * COLUMN_BYTES;
  tile.uniformOrigin = tile.colours + (tile.columns - left / BLOCK_COLUMNS) * COLUMN_BYTES;
  tile.plainOrigin = tile.plainPixels - (left / BLOCK_COLUMNS) * 4;
  tile.blockStateOrigin = tile.blockStates - left / BLOCK_COLUMNS;
  tile.touchedOrigin = tile.touched - (left >> 6) * 8;
}

function drawOf(tile: Tile, run: PlotRun): Draw {
  return loadRecord<Draw>(tile.drawBuffer, tile.draws + run.draw * bytesOf<Draw>());
}

/** @outOfLine */
function fillInTile(tile: Tile, draw: Draw, plots: usize, plotsEnd: usize, planes: u32): void {
  fillDraw(tile, draw, plots, plotsEnd, tile.left, tile.right, planes);
}

/** If the runs are `measured`, those that lie wholly to one side of the tile are passed over. */
function drawTable(tile: Tile, table: EdgeTable, measured: bool, whole: bool): void {
  const runsEnd = table.runsEnd;
  const left = tile.left;
  const right = tile.right;
  let plots = table.plots;
  let window = table.runs;
  resetColours(tile);
  for (; window < runsEnd; window += tile.runBufferBytes) {
    const bytes = min(runsEnd - window, tile.runBufferBytes);
    const runs = streamLoad(tile.runBuffer, window, bytes);
    let at = runs;
    do {
      const run = changetype<PlotRun>(at);
      const plotsEnd = run.plotsEnd;
      if (!measured) {
        const draw = drawOf(tile, run);
        const planes = planesFor(draw, run.chains);
        if (whole && !(draw.flags & DrawFlags.Clipped)) fillWhole(tile, draw, plots, plotsEnd, planes);
        else fillInTile(tile, draw, plots, plotsEnd, planes);
      } else if (<u32>run.firstColumn < right && <u32>run.lastColumn > left) {
        const from = max<u32>(left, run.firstColumn);
        fillCulled(tile, drawOf(tile, run), plots, plotsEnd, from, min<u32>(right, run.lastColumn), run.chains);
      }
      plots = plotsEnd;
    } while ((at += bytesOf<PlotRun>()) < runs + bytes);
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
  tile.plainPixels += lmb;
  tile.blockStates += lmb;
  tile.scratch += lmb;
  tile.touched += lmb;
  tile.flags += lmb;
  clearAllFlags(tile);
}

/** One of the several tiles of a strip, whose edge table is built already. */
export function paintTile(_args: usize, lmb: usize, item: u32): void {
  const tile = changetype<Tile>(lmb);
  const strip = item / tile.tilesPerStrip;
  moveTo(tile, tile.firstStrip + strip, tile.regionLeft + (item % tile.tilesPerStrip) * tile.columns);
  drawTable(tile, loadRecord<EdgeTable>(tile.drawBuffer, tile.tables + strip * bytesOf<EdgeTable>()), true, false);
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
  const job = changetype<EdgeTableJob>(tile.edgeTableWorkspace);
  moveTo(tile, job.firstStrip + item, tile.regionLeft);
  const table = buildTable(tile.edgeTableJob, tile.edgeTableWorkspace, tile.strip, false);
  drawTable(tile, table, false, canFillWhole(tile, job.columnLimit));
}
