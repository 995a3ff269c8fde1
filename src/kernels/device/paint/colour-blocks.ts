// A tile's colours in the LMB, column by column, in blocks of 8x8 pixels. A block is fetched only when a draw needs it.
// One whose columns are all alike keeps just one, in an array of its own, so a clear or a long span costs an eighth as much.
import { streamLoadRows, streamStride } from '../../../gpgpu-sim/device/streams';
import { BLOCK_COLUMNS, COLUMN_BYTES, STRIP_ROWS } from '../../shared/tiles';
import { Tile } from '../layouts/tile';
import { fillVectors, storeTransposed, VECTOR } from '../vectors';
import { unpack565 } from './rgb565';

export enum Block {
  /** All eight columns are in the LMB. */
  Expanded,
  /** One column stands for all. */
  Uniform,
  /** Still in the surface, and unchanged. */
  Absent,
}

export const BLOCK_BYTES: usize = BLOCK_COLUMNS * COLUMN_BYTES;
/** A vector holds half a column. */
export const HALF_ROWS = STRIP_ROWS / 2;

export function columnAt(tile: Tile, column: u32): usize {
  return tile.colourOrigin + column * COLUMN_BYTES;
}

/** The column that stands for the block that has this column, while that is uniform. */
export function uniformAt(tile: Tile, column: u32): usize {
  return tile.uniformOrigin + (column / BLOCK_COLUMNS) * COLUMN_BYTES;
}

/** The address of the state of the block that has this column. */
export function stateAt(tile: Tile, column: u32): usize {
  return tile.blockStateOrigin + column / BLOCK_COLUMNS;
}

export function blockAt(tile: Tile, column: u32): Block {
  return <i32>load<u8>(stateAt(tile, column));
}

export function storeColumn(at: usize, lower: v128, upper: v128): void {
  v128.store(at, lower);
  v128.store(at + VECTOR, upper);
}

function pixelBytes(tile: Tile): usize {
  return tile.packed565 ? 2 : 4;
}

export function surfaceAt(tile: Tile, column: u32, half: u32): usize {
  return tile.pixels + (tile.strip * STRIP_ROWS + half * HALF_ROWS) * tile.stride + column * pixelBytes(tile);
}

export function resetColours(tile: Tile): void {
  const states = stateAt(tile, tile.left);
  fillVectors(states, stateAt(tile, tile.right), i8x16.splat(<i8>(tile.clears ? Block.Uniform : Block.Absent)));
  if (!tile.clears) return;
  const colour = i32x4.splat(tile.clearColour);
  const end = uniformAt(tile, tile.right);
  let at = uniformAt(tile, tile.left);
  do storeColumn(at, colour, colour);
  while ((at += COLUMN_BYTES) < end);
}

export function fourPixels(at: usize, packed565: bool): v128 {
  return packed565 ? unpack565(v128.load16x4_u(at)) : v128.load(at);
}

function loadColumns(tile: Tile, from: u32, to: u32, packed565: bool): void {
  const quadBytes: usize = packed565 ? 8 : 16;
  const rowBytes = ((to - from) / 4) * quadBytes;
  const stride = streamStride(tile.stride, rowBytes);
  for (let half: u32 = 0; half < 2; half++) {
    let at = streamLoadRows(tile.scratch, surfaceAt(tile, from, half), tile.stride, rowBytes, HALF_ROWS);
    let out = columnAt(tile, from) + half * VECTOR;
    const end = at + rowBytes;
    do {
      const row2 = fourPixels(at + 2 * stride, packed565);
      const row3 = fourPixels(at + 3 * stride, packed565);
      storeTransposed(out, COLUMN_BYTES, fourPixels(at, packed565), fourPixels(at + stride, packed565), row2, row3);
      out += 4 * COLUMN_BYTES;
    } while ((at += quadBytes) < end);
  }
}

function spreadColumn(uniform: usize, block: usize): void {
  const lower = v128.load(uniform);
  const upper = v128.load(uniform + VECTOR);
  storeColumn(block, lower, upper);
  storeColumn(block + 1 * COLUMN_BYTES, lower, upper);
  storeColumn(block + 2 * COLUMN_BYTES, lower, upper);
  storeColumn(block + 3 * COLUMN_BYTES, lower, upper);
  storeColumn(block + 4 * COLUMN_BYTES, lower, upper);
  storeColumn(block + 5 * COLUMN_BYTES, lower, upper);
  storeColumn(block + 6 * COLUMN_BYTES, lower, upper);
  storeColumn(block + 7 * COLUMN_BYTES, lower, upper);
}

/**
 * Fetches the absent blocks that follow one another from column `from`. Returns the column after them.
 * @outOfLine
 */
function fetchRun(tile: Tile, from: u32, to: u32): u32 {
  let end = from;
  do store<u8>(stateAt(tile, end), Block.Expanded);
  while ((end += BLOCK_COLUMNS) < to && blockAt(tile, end) == Block.Absent);
  if (tile.packed565) loadColumns(tile, from, end, true);
  else loadColumns(tile, from, end, false);
  return end;
}

/** Brings whole blocks into the LMB, and leaves uniform ones so. It may overwrite the tile's scratch space. */
export function fetchBlocks(tile: Tile, from: u32, to: u32): void {
  for (let column = from; column < to;) {
    column = blockAt(tile, column) == Block.Absent ? fetchRun(tile, column, to) : column + BLOCK_COLUMNS;
  }
}

/** @outOfLine */
function expandBlocks(tile: Tile, from: u32, to: u32): void {
  let column = from & -BLOCK_COLUMNS;
  if (!tile.clears) fetchBlocks(tile, column, to);
  let state = stateAt(tile, column);
  let block = columnAt(tile, column);
  do {
    if (<i32>load<u8>(state) == Block.Uniform) spreadColumn(uniformAt(tile, column), block);
    store<u8>(state++, Block.Expanded);
    block += BLOCK_BYTES;
  } while ((column += BLOCK_COLUMNS) < to);
}

/** Makes the columns `from` to `to - 1` ready to be painted one by one. It may overwrite the tile's scratch space. */
export function expandColumns(tile: Tile, from: u32, to: u32): void {
  const laterBlocks = (to - 1) / BLOCK_COLUMNS - from / BLOCK_COLUMNS;
  const states = load<u64>(stateAt(tile, from));
  if ((states << (56 - 8 * laterBlocks)) | (laterBlocks >> 3)) expandBlocks(tile, from, to);
}
