// Writes a tile's colours back to the surface, turning its columns into rows.
import { streamOutput, streamStoreRows, streamStride } from '../../../gpgpu-sim/device/streams';
import { BLOCK_COLUMNS, COLUMN_BYTES } from '../../shared/tiles';
import { Tile } from '../layouts/tile';
import { VECTOR, zipHigh, zipLow } from '../vectors';
import { Block, BLOCK_BYTES, blockAt, columnAt, HALF_ROWS, stateAt, storeColumn, surfaceAt } from './colour-blocks';
import { pack565 } from './rgb565';

/** From this width, columns that are all alike are written a row at a time. The host's memory takes that much faster. */
const PLAIN_COLUMNS = 128;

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

/** Two rounds of zips transpose the left four columns, and likewise the right four. */
function storeExpandedHalf(out: usize, stride: usize, block: usize, packed565: bool): void {
  const c0 = halfColumn(block, packed565);
  const c1 = halfColumn(block + 1 * COLUMN_BYTES, packed565);
  const c2 = halfColumn(block + 2 * COLUMN_BYTES, packed565);
  const c3 = halfColumn(block + 3 * COLUMN_BYTES, packed565);
  const c4 = halfColumn(block + 4 * COLUMN_BYTES, packed565);
  const c5 = halfColumn(block + 5 * COLUMN_BYTES, packed565);
  const c6 = halfColumn(block + 6 * COLUMN_BYTES, packed565);
  const c7 = halfColumn(block + 7 * COLUMN_BYTES, packed565);
  const leftEvenLow = zipLow(c0, c2);
  const leftEvenHigh = zipHigh(c0, c2);
  const leftOddLow = zipLow(c1, c3);
  const leftOddHigh = zipHigh(c1, c3);
  const rightEvenLow = zipLow(c4, c6);
  const rightEvenHigh = zipHigh(c4, c6);
  const rightOddLow = zipLow(c5, c7);
  const rightOddHigh = zipHigh(c5, c7);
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

/** Stores columns that are all like the first. Their number is a multiple of 16. */
function storePlain(tile: Tile, from: u32, to: u32): void {
  const rowBytes = (to - from) * 4;
  const stride = streamStride(tile.stride, rowBytes);
  for (let half: u32 = 0; half < 2; half++) {
    const target = surfaceAt(tile, from, half);
    for (let row: u32 = 0; row < <u32>HALF_ROWS; row++) {
      const colour = v128.load32_splat(columnAt(tile, from) + half * VECTOR + 4 * row);
      let at = streamOutput(tile.scratch, target) + row * stride;
      const end = at + rowBytes;
      do {
        storeColumn(at, colour, colour);
        storeColumn(at + 2 * VECTOR, colour, colour);
      } while ((at += 4 * VECTOR) < end);
    }
    streamStoreRows(target, tile.scratch, tile.stride, rowBytes, HALF_ROWS);
  }
}

/** The end of the uniform blocks from column `from` on that are all like the first. */
function endOfPlain(tile: Tile, from: u32, to: u32): u32 {
  let block = columnAt(tile, from);
  let state = stateAt(tile, from);
  const lower = v128.load(block);
  const upper = v128.load(block + VECTOR);
  for (; from < to && <i32>load<u8>(state) == Block.Uniform; from += BLOCK_COLUMNS, state++, block += BLOCK_BYTES) {
    if (v128.any_true(v128.or(v128.xor(lower, v128.load(block)), v128.xor(upper, v128.load(block + VECTOR))))) break;
  }
  return from;
}

/** @outOfLine */
function storeMixed(tile: Tile, from: u32, to: u32): void {
  if (from == to) return;
  if (tile.packed565) storeBlocks(tile, from, to, true);
  else storeBlocks(tile, from, to, false);
}

function storePresent(tile: Tile, from: u32, to: u32): void {
  for (let column = from; !tile.packed565 && column + PLAIN_COLUMNS <= to;) {
    const columns = (endOfPlain(tile, column, to) - column) & -16;
    if (columns >= <u32>PLAIN_COLUMNS) {
      storeMixed(tile, from, column);
      storePlain(tile, column, (from = column + columns));
    }
    column += max<u32>(columns, 4 * BLOCK_COLUMNS);
  }
  storeMixed(tile, from, to);
}

/**
 * Writes every block that is in the LMB back to the surface.
 * @outOfLine
 */
export function storeColours(tile: Tile): void {
  const right = tile.right;
  for (let from = tile.left, to = from; from < right; from = to += BLOCK_COLUMNS) {
    if (tile.clears) to = right;
    while (to < right && blockAt(tile, to) != Block.Absent) to += BLOCK_COLUMNS;
    if (to > from) storePresent(tile, from, to);
  }
}
