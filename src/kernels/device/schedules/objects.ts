// The object schedule. A work item is a whole path: it is filled tile by tile over nothing, as the resident schedule
// would, and what it has painted goes to the thread's local frame buffer.
import { endTurn } from '../../../gpgpu-sim/device/sequencer';
import { BLOCK_COLUMNS, COLUMN_BYTES, STRIP_ROWS } from '../../shared/tiles';
import { EdgeTable } from '../layouts/edge-table';
import { ObjectJob, StripRange } from '../layouts/schedules';
import { Draw, Tile } from '../layouts/tile';
import { Block, blockAt, columnAt, expandColumns, plainAt, resetColours, surfaceAt } from '../paint/colour-blocks';
import { storeColours } from '../paint/store-colours';
import { fillCulled } from '../raster/cull';
import { moveTo, paintTilePrologue } from '../raster/resident';
import { bytesOf, copyRecord, loadRecord } from '../records';
import { transposeSquare, VECTOR } from '../vectors';
import { addFragment, sendHalf } from './local-frame-buffer';
import { findRun, firstPlotOf } from './runs';

function jobIn(lmb: usize): ObjectJob {
  return changetype<ObjectJob>(lmb + bytesOf<Tile>());
}

function isUnpainted(tile: Tile, block: u32): bool {
  return blockAt(tile, block) == Block.Plain && load<u32>(plainAt(tile, block)) == 0;
}

function bufferColours(tile: Tile, job: ObjectJob, item: u32): void {
  const rows = tile.scratch;
  for (let column = tile.left; column < tile.right; column += 4) {
    if (isUnpainted(tile, column & -BLOCK_COLUMNS)) continue;
    expandColumns(tile, column, column + 4);
    transposeSquare(rows, VECTOR, columnAt(tile, column), COLUMN_BYTES);
    transposeSquare(rows + 4 * VECTOR, VECTOR, columnAt(tile, column) + VECTOR, COLUMN_BYTES);
    let address = surfaceAt(tile, column, 0);
    for (let row = rows; row < rows + STRIP_ROWS * VECTOR; row += VECTOR, address += tile.stride) {
      const pixels = v128.load(row);
      if (v128.any_true(pixels)) addFragment(job, item, pixels, address, tile.packed565);
    }
  }
}

function drawInStrip(lmb: usize, drawNumber: u32, strip: u32, buffered: bool): void {
  const tile = changetype<Tile>(lmb);
  const table = changetype<EdgeTable>(tile.tables + (strip - tile.firstStrip) * bytesOf<EdgeTable>());
  const run = findRun(table, drawNumber);
  if (!run) return;
  const plots = firstPlotOf(table, run);
  const plotsEnd = run.plotsEnd;
  const draw = loadRecord<Draw>(tile.drawBuffer, tile.draws + drawNumber * bytesOf<Draw>());
  const chains = run.chains;
  const right = min<u32>(run.lastColumn, tile.regionRight);
  for (let left = max<u32>(run.firstColumn, tile.regionLeft); left < right; left = tile.right) {
    moveTo(tile, strip, left & -BLOCK_COLUMNS);
    tile.right = min(tile.right, (right + BLOCK_COLUMNS - 1) & -BLOCK_COLUMNS);
    resetColours(tile);
    fillCulled(tile, draw, plots, plotsEnd, left, min(tile.right, right), chains);
    if (buffered) bufferColours(tile, jobIn(lmb), drawNumber - jobIn(lmb).firstDraw);
    else storeColours(tile);
  }
}

function stripsOf(job: ObjectJob, drawNumber: u32): StripRange {
  return changetype<StripRange>(job.stripRanges + drawNumber * bytesOf<StripRange>());
}

export function drawObjectPrologue(args: usize, lmb: usize): void {
  const job = copyRecord<ObjectJob>(lmb + bytesOf<Tile>(), args);
  job.fillingHalf += lmb;
  job.otherHalf += lmb;
  paintTilePrologue(job.tile, lmb);
}

export function drawObject(_args: usize, lmb: usize, item: u32): void {
  const job = jobIn(lmb);
  const strips = stripsOf(job, job.firstDraw + item);
  for (let strip = strips.first, last = strips.last; strip <= last; strip++) {
    drawInStrip(lmb, job.firstDraw + item, strip, true);
  }
  if (job.filledBytes > 0) sendHalf(job, item, changetype<Tile>(lmb).packed565);
  endTurn(job.sequencer, item);
}

export function drawInPlacePrologue(args: usize, lmb: usize): void {
  drawObjectPrologue(args, lmb);
}

/** One strip of a draw that the frame buffer cannot merge. It reads and writes the surface itself. */
export function drawInPlace(_args: usize, lmb: usize, item: u32): void {
  const job = jobIn(lmb);
  drawInStrip(lmb, job.firstDraw, stripsOf(job, job.firstDraw).first + item, false);
}
