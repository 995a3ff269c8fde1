// Writes a tile's colours back to the surface, turning its columns into rows.
import { streamOutput, streamStoreRows, streamStride } from '../../../gpgpu-sim/device/streams';
import { BLOCK_COLUMNS, COLUMN_BYTES } from '../../shared/tiles';
import { Tile } from '../layouts/tile';
import { evenWords, oddWords, splatLane, VECTOR, zipHigh, zipLow } from '../vectors';
import {
  Block,
  BLOCK_BYTES,
  columnAt,
  findBlock,
  HALF_ROWS,
  plainAt,
  stateAt,
  storeColumn,
  storeLine,
  surfaceAt,
  uniformAt,
} from './colour-blocks';
import { pack565 } from './rgb565';

/** A line of the host's cache. */
const LINE_BYTES: usize = 4 * VECTOR;

function storeRow(at: usize, pixels: v128): void {
  storeColumn(at, pixels, pixels);
}

function storeUniformHalf(out: usize, stride: usize, rows: v128): void {
  storeRow(out, splatLane(rows, 0));
  storeRow(out + stride, splatLane(rows, 1));
  storeRow(out + 2 * stride, splatLane(rows, 2));
  storeRow(out + 3 * stride, splatLane(rows, 3));
}

/** Each of the four vectors has half of two columns as sRGB_565. */
function storePackedHalf(out: usize, stride: usize, c01: v128, c23: v128, c45: v128, c67: v128): void {
  v128.store(out, evenWords(evenWords(c01, c23), evenWords(c45, c67)));
  v128.store(out + stride, evenWords(oddWords(c01, c23), oddWords(c45, c67)));
  v128.store(out + 2 * stride, oddWords(evenWords(c01, c23), evenWords(c45, c67)));
  v128.store(out + 3 * stride, oddWords(oddWords(c01, c23), oddWords(c45, c67)));
}

/** Two rounds of zips transpose the left four columns, and likewise the right four. */
function storeExpandedHalf(out: usize, stride: usize, block: usize, packed565: bool): void {
  const c0 = v128.load(block);
  const c1 = v128.load(block + 1 * COLUMN_BYTES);
  const c2 = v128.load(block + 2 * COLUMN_BYTES);
  const c3 = v128.load(block + 3 * COLUMN_BYTES);
  const c4 = v128.load(block + 4 * COLUMN_BYTES);
  const c5 = v128.load(block + 5 * COLUMN_BYTES);
  const c6 = v128.load(block + 6 * COLUMN_BYTES);
  const c7 = v128.load(block + 7 * COLUMN_BYTES);
  if (packed565) {
    storePackedHalf(out, stride, pack565(c0, c1), pack565(c2, c3), pack565(c4, c5), pack565(c6, c7));
    return;
  }
  const leftEvenLow = zipLow(c0, c2);
  const leftEvenHigh = zipHigh(c0, c2);
  const leftOddLow = zipLow(c1, c3);
  const leftOddHigh = zipHigh(c1, c3);
  const rightEvenLow = zipLow(c4, c6);
  const rightEvenHigh = zipHigh(c4, c6);
  const rightOddLow = zipLow(c5, c7);
  const rightOddHigh = zipHigh(c5, c7);
  storeColumn(out, zipLow(leftEvenLow, leftOddLow), zipLow(rightEvenLow, rightOddLow));
  storeColumn(out + stride, zipHigh(leftEvenLow, leftOddLow), zipHigh(rightEvenLow, rightOddLow));
  storeColumn(out + 2 * stride, zipLow(leftEvenHigh, leftOddHigh), zipLow(rightEvenHigh, rightOddHigh));
  storeColumn(out + 3 * stride, zipHigh(leftEvenHigh, leftOddHigh), zipHigh(rightEvenHigh, rightOddHigh));
}

/** `row` is a literal. The host's memory takes a whole cache line much faster than its halves. */
function storeUniformLine(out: usize, stride: usize, left: v128, right: v128, row: i32): void {
  const first = splatLane(left, row);
  const second = splatLane(right, row);
  storeLine(out + row * stride, first, first, second, second);
}

function storePlainPair(out: usize, stride: usize, left: v128, right: v128): void {
  storeLine(out, left, left, right, right);
  storeLine(out + stride, left, left, right, right);
  storeLine(out + 2 * stride, left, left, right, right);
  storeLine(out + 3 * stride, left, left, right, right);
}

function blockRowBytes(packed565: bool): usize {
  return BLOCK_COLUMNS * (packed565 ? 2 : 4);
}

/** Whether the blocks from this state on are two uniform ones. */
function areTwoUniform(state: usize, end: usize): bool {
  return (i32(<u32>load<u16>(state) == <u32>Block.Uniform * 0x101) & i32(state + 1 < end)) != 0;
}

function areFourPlain(state: usize, end: usize): bool {
  return (i32(load<u32>(state) == <u32>Block.Plain * 0x1010101) & i32(state + 3 < end)) != 0;
}

/**
 * This and the next two write half of the rows of as many blocks as they can, from the one whose state is at `state`, and
 * return the address of the following state.
 * @outOfLine
 */
function storePlainLines(out: usize, stride: usize, pixels: usize, state: usize, end: usize): usize {
  do {
    const four = v128.load(pixels);
    storePlainPair(out, stride, splatLane(four, 0), splatLane(four, 1));
    storePlainPair(out + LINE_BYTES, stride, splatLane(four, 2), splatLane(four, 3));
    out += 2 * LINE_BYTES;
    pixels += VECTOR;
  } while (areFourPlain((state += 4), end));
  return state;
}

/** @outOfLine */
function storeUniformLines(out: usize, stride: usize, uniform: usize, state: usize, end: usize): usize {
  do {
    const left = v128.load(uniform);
    const right = v128.load(uniform + COLUMN_BYTES);
    storeUniformLine(out, stride, left, right, 0);
    storeUniformLine(out, stride, left, right, 1);
    storeUniformLine(out, stride, left, right, 2);
    storeUniformLine(out, stride, left, right, 3);
    out += LINE_BYTES;
    uniform += 2 * COLUMN_BYTES;
  } while (areTwoUniform((state += 2), end));
  return state;
}

function storeExpandedBlocks(
  out: usize,
  stride: usize,
  block: usize,
  state: usize,
  end: usize,
  packed565: bool,
): usize {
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
  const plains = plainAt(tile, from);
  for (let half: u32 = 0; half < 2; half++) {
    const target = surfaceAt(tile, from, half);
    const rows = streamOutput(tile.scratch, target);
    const blocks = columnAt(tile, from) + half * VECTOR;
    const uniforms = uniformAt(tile, from) + half * VECTOR;
    let state = first;
    do {
      const done = state - first;
      const out = rows + done * blockRowBytes(packed565);
      const uniform = uniforms + done * COLUMN_BYTES;
      const plain = plains + done * 4;
      const startsLine = !packed565 && (out & (LINE_BYTES / 2)) == 0;
      const kind = <i32>load<u8>(state);
      if (kind == Block.Expanded) {
        state = storeExpandedBlocks(out, stride, blocks + done * BLOCK_BYTES, state, end, packed565);
      } else if (startsLine && areFourPlain(state, end)) {
        state = storePlainLines(out, stride, plain, state, end);
      } else if (startsLine && areTwoUniform(state, end)) {
        state = storeUniformLines(out, stride, uniform, state, end);
      } else {
        const column = kind == Block.Plain ? v128.load32_splat(plain) : v128.load(uniform);
        const words = pack565(column, column);
        if (packed565) storePackedHalf(out, stride, words, words, words, words);
        else storeUniformHalf(out, stride, column);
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
  if (tile.clears) {
    storePresent(tile, tile.left, tile.right);
    return;
  }
  for (let from = findBlock(tile, tile.left, false); from < tile.right;) {
    const to = findBlock(tile, from, true);
    storePresent(tile, from, to);
    from = findBlock(tile, to, false);
  }
}
