// Writes a tile's colours back to the surface, turning its columns into rows.
import { streamOutput, streamStoreRows, streamStride } from '../../../gpgpu-sim/device/streams';
import { BLOCK_COLUMNS, COLUMN_BYTES } from '../../shared/tiles';
import { Tile } from '../layouts/tile';
import { splatLane, VECTOR, zipHigh, zipLow } from '../vectors';
import { Block, BLOCK_BYTES, blockAt, columnAt, HALF_ROWS, stateAt, storeColumn, surfaceAt, uniformAt } from './colour-blocks';
import { pack565 } from './rgb565';

/** The states of two blocks, read as one word. */
const BOTH_UNIFORM = (<u32>Block.Uniform) * 0x101;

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
  const row0 = splatLane(rows, 0);
  const row1 = splatLane(rows, 1);
  const row2 = splatLane(rows, 2);
  const row3 = splatLane(rows, 3);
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

/** `row` is a literal. The host's memory takes a whole cache line much faster than its halves. */
function storeUniformLine(out: usize, stride: usize, left: v128, right: v128, row: i32): void {
  const at = out + row * stride;
  storeColumn(at, splatLane(left, row), splatLane(left, row));
  storeColumn(at + 2 * VECTOR, splatLane(right, row), splatLane(right, row));
}

function blockRowBytes(packed565: bool): usize {
  return BLOCK_COLUMNS * (packed565 ? 2 : 4);
}

/** Whether the blocks from this state on are two uniform ones that start a line of the host's cache. */
function startsUniformLine(state: usize, end: usize, out: usize): bool {
  return (<u32>load<u16>(state) == BOTH_UNIFORM) & (state + 1 < end) & ((out & 32) == 0);
}

/**
 * Each of these three writes half of the rows of as many blocks as it can, from the one whose state is at `state`, and
 * returns the address of the next one's. Kept apart, their loops have registers enough.
 * @outOfLine
 */
function storeUniformLines(out: usize, stride: usize, uniform: usize, state: usize, end: usize): usize {
  do {
    const left = v128.load(uniform);
    const right = v128.load(uniform + COLUMN_BYTES);
    storeUniformLine(out, stride, left, right, 0);
    storeUniformLine(out, stride, left, right, 1);
    storeUniformLine(out, stride, left, right, 2);
    storeUniformLine(out, stride, left, right, 3);
    out += 4 * VECTOR;
    uniform += 2 * COLUMN_BYTES;
    state += 2;
  } while (state + 1 < end && <u32>load<u16>(state) == BOTH_UNIFORM);
  return state;
}

function storeExpandedBlocks(out: usize, stride: usize, block: usize, state: usize, end: usize, packed565: bool): usize {
  do {
    storeExpandedHalf(out, stride, block, packed565);
    out += blockRowBytes(packed565);
    block += BLOCK_BYTES;
  } while (++state < end && <i32>load<u8>(state) == Block.Expanded);
  return state;
}

function storeBlocks(tile: Tile, from: u32, to: u32, packed565: bool): void {
  const rowBytes = ((to - from) / BLOCK_COLUMNS) * blockRowBytes(packed565);
  const stride = streamStride(tile.stride, rowBytes);
  const first = stateAt(tile, from);
  const end = stateAt(tile, to);
  for (let half: u32 = 0; half < 2; half++) {
    const target = surfaceAt(tile, from, half);
    const rows = streamOutput(tile.scratch, target);
    const blocks = columnAt(tile, from) + half * VECTOR;
    const uniforms = uniformAt(tile, from) + half * VECTOR;
    let state = first;
    do {
      const done = state - first;
      const out = rows + done * blockRowBytes(packed565);
      if (<i32>load<u8>(state) == Block.Expanded) {
        state = storeExpandedBlocks(out, stride, blocks + done * BLOCK_BYTES, state, end, packed565);
      } else if (!packed565 && startsUniformLine(state, end, out)) {
        state = storeUniformLines(out, stride, uniforms + done * COLUMN_BYTES, state, end);
      } else {
        storeUniformHalf(out, stride, uniforms + done * COLUMN_BYTES, packed565);
        state++;
      }
    } while (state < end);
    streamStoreRows(target, tile.scratch, tile.stride, rowBytes, HALF_ROWS);
  }
}

/** @outOfLine */
function storePresent(tile: Tile, from: u32, to: u32): void {
  if (tile.packed565) storeBlocks(tile, from, to, true);
  else storeBlocks(tile, from, to, false);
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
