// A tile's colours in the LMB, column by column, in blocks of 8x8 pixels. A block is fetched only when a draw needs it.
// One whose columns are all alike keeps just the first, so a clear or a long span costs an eighth as much.
import { streamLoadRows, streamOutput, streamStoreRows, streamStride } from '../../../gpgpu-sim/device/streams';
import { BLOCK_COLUMNS, COLUMN_BYTES, STRIP_ROWS } from '../../shared/tiles';
import { Tile } from '../layouts/tile';
import { fillVectors, storeTransposed, VECTOR, zipHigh, zipLow } from '../vectors';
import { pack565, unpack565 } from './rgb565';

export enum Block {
  /** All eight columns are in the LMB. */
  Expanded,
  /** The first column stands for all. */
  Uniform,
  /** Still in the surface, and unchanged. */
  Absent,
}

export const BLOCK_BYTES: usize = BLOCK_COLUMNS * COLUMN_BYTES;
/** A vector holds half a column. */
const HALF_ROWS = STRIP_ROWS / 2;

export function columnAt(tile: Tile, column: u32): usize {
  return tile.colourOrigin + column * COLUMN_BYTES;
}

/** The address of the state of the block that has this column. */
export function stateAt(tile: Tile, column: u32): usize {
  return tile.blockStateOrigin + column / BLOCK_COLUMNS;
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
  for (let at = tile.colours, end = columnAt(tile, tile.right); at < end; at += BLOCK_BYTES)
    storeColumn(at, colour, colour);
}

export function fourPixels(at: usize, packed565: bool): v128 {
  return packed565 ? unpack565(v128.load16x4_u(at)) : v128.load(at);
}

function loadBlock(tile: Tile, column: u32): void {
  const packed = tile.packed565;
  const rowBytes = BLOCK_COLUMNS * pixelBytes(tile);
  const stride = streamStride(tile.stride, rowBytes);
  for (let half: u32 = 0; half < 2; half++) {
    const rows = streamLoadRows(tile.scratch, surfaceAt(tile, column, half), tile.stride, rowBytes, HALF_ROWS);
    let out = columnAt(tile, column) + half * VECTOR;
    for (let at = rows; at < rows + rowBytes; at += rowBytes / 2, out += 4 * COLUMN_BYTES) {
      const row2 = fourPixels(at + 2 * stride, packed);
      const row3 = fourPixels(at + 3 * stride, packed);
      storeTransposed(out, COLUMN_BYTES, fourPixels(at, packed), fourPixels(at + stride, packed), row2, row3);
    }
  }
}

function spreadFirstColumn(block: usize): void {
  const lower = v128.load(block);
  const upper = v128.load(block + VECTOR);
  storeColumn(block + 1 * COLUMN_BYTES, lower, upper);
  storeColumn(block + 2 * COLUMN_BYTES, lower, upper);
  storeColumn(block + 3 * COLUMN_BYTES, lower, upper);
  storeColumn(block + 4 * COLUMN_BYTES, lower, upper);
  storeColumn(block + 5 * COLUMN_BYTES, lower, upper);
  storeColumn(block + 6 * COLUMN_BYTES, lower, upper);
  storeColumn(block + 7 * COLUMN_BYTES, lower, upper);
}

/** @outOfLine */
function fetchBlock(tile: Tile, column: u32): void {
  loadBlock(tile, column);
  store<u8>(stateAt(tile, column), Block.Expanded);
}

/** Brings whole blocks into the LMB, and leaves uniform ones so. It may overwrite the tile's scratch space. */
export function fetchBlocks(tile: Tile, from: u32, to: u32): void {
  for (let column = from; column < to; column += BLOCK_COLUMNS) {
    if (<i32>load<u8>(stateAt(tile, column)) == Block.Absent) fetchBlock(tile, column);
  }
}

/** @outOfLine */
function expandBlocks(tile: Tile, from: u32, to: u32): void {
  let column = from & -BLOCK_COLUMNS;
  if (!tile.clears) fetchBlocks(tile, column, to);
  let state = stateAt(tile, column);
  let block = columnAt(tile, column);
  do {
    if (<i32>load<u8>(state) == Block.Uniform) spreadFirstColumn(block);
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

/** Writes a row of a block from the left and right four pixels, which are already packed if the surface is. */
function storeRow(at: usize, left: v128, right: v128, packed565: bool): void {
  if (packed565) v128.store(at, i16x8.narrow_i32x4_u(left, right));
  else storeColumn(at, left, right);
}

function halfColumn(at: usize, packed565: bool): v128 {
  return packed565 ? pack565(v128.load(at)) : v128.load(at);
}

function storeUniformHalf(out: usize, stride: usize, block: usize, packed565: bool): void {
  const rows = halfColumn(block, packed565);
  const row0 = v128.shuffle<u32>(rows, rows, 0, 0, 0, 0);
  const row1 = v128.shuffle<u32>(rows, rows, 1, 1, 1, 1);
  const row2 = v128.shuffle<u32>(rows, rows, 2, 2, 2, 2);
  const row3 = v128.shuffle<u32>(rows, rows, 3, 3, 3, 3);
  storeRow(out, row0, row0, packed565);
  storeRow(out + stride, row1, row1, packed565);
  storeRow(out + 2 * stride, row2, row2, packed565);
  storeRow(out + 3 * stride, row3, row3, packed565);
}

/** The low or the high two rows of the columns `at` and `at + 2`, interleaved: the first round of a transposition. */
function zipColumns(at: usize, high: bool, packed565: bool): v128 {
  const a = halfColumn(at, packed565);
  const b = halfColumn(at + 2 * COLUMN_BYTES, packed565);
  return high ? zipHigh(a, b) : zipLow(a, b);
}

function storeExpandedHalf(out: usize, stride: usize, block: usize, packed565: bool): void {
  const leftEvenLow = zipColumns(block, false, packed565);
  const leftEvenHigh = zipColumns(block, true, packed565);
  const leftOddLow = zipColumns(block + COLUMN_BYTES, false, packed565);
  const leftOddHigh = zipColumns(block + COLUMN_BYTES, true, packed565);
  const rightEvenLow = zipColumns(block + 4 * COLUMN_BYTES, false, packed565);
  const rightEvenHigh = zipColumns(block + 4 * COLUMN_BYTES, true, packed565);
  const rightOddLow = zipColumns(block + 5 * COLUMN_BYTES, false, packed565);
  const rightOddHigh = zipColumns(block + 5 * COLUMN_BYTES, true, packed565);
  storeRow(out, zipLow(leftEvenLow, leftOddLow), zipLow(rightEvenLow, rightOddLow), packed565);
  storeRow(out + stride, zipHigh(leftEvenLow, leftOddLow), zipHigh(rightEvenLow, rightOddLow), packed565);
  storeRow(out + 2 * stride, zipLow(leftEvenHigh, leftOddHigh), zipLow(rightEvenHigh, rightOddHigh), packed565);
  storeRow(out + 3 * stride, zipHigh(leftEvenHigh, leftOddHigh), zipHigh(rightEvenHigh, rightOddHigh), packed565);
}

function storeBlocks(tile: Tile, from: u32, to: u32, packed565: bool): void {
  const blockRowBytes: usize = BLOCK_COLUMNS * (packed565 ? 2 : 4);
  const rowBytes = ((to - from) / BLOCK_COLUMNS) * blockRowBytes;
  const stride = streamStride(tile.stride, rowBytes);
  for (let half: u32 = 0; half < 2; half++) {
    const target = surfaceAt(tile, from, half);
    let out = streamOutput(tile.scratch, target);
    let block = columnAt(tile, from) + half * VECTOR;
    for (let state = stateAt(tile, from), end = stateAt(tile, to); state < end; state++) {
      if (<i32>load<u8>(state) == Block.Uniform) storeUniformHalf(out, stride, block, packed565);
      else storeExpandedHalf(out, stride, block, packed565);
      out += blockRowBytes;
      block += BLOCK_BYTES;
    }
    streamStoreRows(target, tile.scratch, tile.stride, rowBytes, HALF_ROWS);
  }
}

/**
 * Writes every block that is in the LMB back to the surface.
 * @outOfLine
 */
export function storeColours(tile: Tile): void {
  const right = tile.right;
  for (let from = tile.left, to = from; from < right; from = to += BLOCK_COLUMNS) {
    if (tile.clears) to = right;
    while (to < right && <i32>load<u8>(stateAt(tile, to)) != Block.Absent) to += BLOCK_COLUMNS;
    if (to == from) continue;
    if (tile.packed565) storeBlocks(tile, from, to, true);
    else storeBlocks(tile, from, to, false);
  }
}
