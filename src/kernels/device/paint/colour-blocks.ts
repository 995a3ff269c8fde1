// A tile's colours in the LMB, column by column, in blocks of 8x8 pixels. A block is fetched only when a draw needs it.
// One whose pixels or columns are all alike keeps just one, in an array of its own, so clears and long spans cost little.
import { streamLoadRows, streamStride } from '../../../gpgpu-sim/device/streams';
import { BLOCK_COLUMNS, COLUMN_BYTES, STRIP_ROWS } from '../../shared/tiles';
import { Tile } from '../layouts/tile';
import { storeTransposed, VECTOR, zipHighWords, zipLowWords } from '../vectors';
import { roundRange, unpack565 } from './rgb565';

/** A block's state. Each but the first is a bit of its own, so that eight are tested at once. */
export enum Block {
  /** All eight columns are in the LMB. */
  Expanded = 0,
  /** One column stands for all. */
  Uniform = 1,
  /** One pixel stands for all. */
  Plain = 2,
  /** Still in the surface, and unchanged. */
  Absent = 4,
}

// The states of eight blocks, read as one word.
export const EIGHT_UNIFORM = (<u64>-1 / 255) * Block.Uniform;
export const EIGHT_PLAIN = EIGHT_UNIFORM * Block.Plain;
const EIGHT_ABSENT = EIGHT_UNIFORM * Block.Absent;

/** The bytes of such a word, read at `state`, that lie before `end`. */
export function statesBefore(end: usize, state: usize): u64 {
  return (<u64>-1) >> (64 - 8 * min<u32>(end - state, 8));
}

/** Which of the eight blocks has the lowest of these bits. Going by bits saves a branch for each block. */
export function firstBlockIn(bits: u64): usize {
  return <usize>ctz(bits) / 8;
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

/** The pixel that stands for the block that has this column, while that is plain. */
export function plainAt(tile: Tile, column: u32): usize {
  return tile.plainOrigin + (column / BLOCK_COLUMNS) * 4;
}

/** The address of the state of the block that has this column. */
export function stateAt(tile: Tile, column: u32): usize {
  return tile.blockStateOrigin + column / BLOCK_COLUMNS;
}

export function blockAt(tile: Tile, column: u32): Block {
  return <i32>load<u8>(stateAt(tile, column));
}

/** The first column from `column` on whose block is absent, or else is not. It is the tile's right if there is none. */
export function findBlock(tile: Tile, column: u32, absent: bool): u32 {
  for (; column < tile.right; column += 8 * BLOCK_COLUMNS) {
    const states = load<u64>(stateAt(tile, column));
    const found = (absent ? states : ~states) & EIGHT_ABSENT;
    if (found) return min(column + <u32>firstBlockIn(found) * BLOCK_COLUMNS, tile.right);
  }
  return tile.right;
}

export function storeColumn(at: usize, lower: v128, upper: v128): void {
  v128.store(at, lower);
  v128.store(at + VECTOR, upper);
}

/**
 * Four vectors side by side. V8 works out a bound for each offset and an address for each sum, so offsets pay where a loop
 * has several of these.
 */
export function storeLine(at: usize, first: v128, second: v128, third: v128, fourth: v128): void {
  v128.store(at, first);
  v128.store(at, second, VECTOR);
  v128.store(at, third, 2 * VECTOR);
  v128.store(at, fourth, 3 * VECTOR);
}

function storeEightColumns(at: usize, lower: v128, upper: v128): void {
  storeLine(at, lower, upper, lower, upper);
  storeLine(at + 2 * COLUMN_BYTES, lower, upper, lower, upper);
  storeLine(at + 4 * COLUMN_BYTES, lower, upper, lower, upper);
  storeLine(at + 6 * COLUMN_BYTES, lower, upper, lower, upper);
}

/** Makes whole blocks plain, whatever they were. There is at least one. */
export function coverBlocks(tile: Tile, from: u32, to: u32, colour: v128): void {
  const end = stateAt(tile, to);
  let state = stateAt(tile, from);
  const pixelOfState = plainAt(tile, from) - 4 * state;
  if (end - state < 8) {
    do {
      store<u8>(state, Block.Plain);
      v128.store32_lane(pixelOfState + 4 * state, colour, 0);
    } while (++state < end);
    return;
  }
  // The last eight may overlap those before them.
  const lastEight = end - 8;
  for (; state < lastEight; state += 8) coverEight(state, pixelOfState + 4 * state, colour);
  coverEight(lastEight, pixelOfState + 4 * lastEight, colour);
}

function coverEight(states: usize, pixels: usize, colour: v128): void {
  store<u64>(states, EIGHT_PLAIN);
  v128.store(pixels, colour);
  v128.store(pixels + VECTOR, colour);
}

/** Makes the plain ones among whole blocks uniform, so that their rows can be painted differently. */
export function separateRows(tile: Tile, from: u32, to: u32): void {
  const end = stateAt(tile, to - 1) + 1;
  let state = stateAt(tile, from);
  do {
    const states = load<u64>(state);
    let plain = states & EIGHT_PLAIN & statesBefore(end, state);
    store<u64>(state, states - plain + plain / (Block.Plain / Block.Uniform));
    for (; plain; plain &= plain - 1) {
      const column = from + firstBlockIn(plain) * BLOCK_COLUMNS;
      const colour = v128.load32_splat(plainAt(tile, column));
      storeColumn(uniformAt(tile, column), colour, colour);
    }
    from += 8 * BLOCK_COLUMNS;
  } while ((state += 8) < end);
}

function pixelBytes(tile: Tile): usize {
  return tile.packed565 ? 2 : 4;
}

export function surfaceAt(tile: Tile, column: u32, half: u32): usize {
  return tile.pixels + (tile.strip * STRIP_ROWS + half * HALF_ROWS) * tile.stride + column * pixelBytes(tile);
}

/** It may write up to seven states past the tile's last, for which there is room. */
export function resetColours(tile: Tile): void {
  if (tile.clears) {
    coverBlocks(tile, tile.left, tile.right, i32x4.splat(tile.clearColour));
    return;
  }
  const end = stateAt(tile, tile.right);
  for (let state = stateAt(tile, tile.left); state < end; state += 8) store<u64>(state, EIGHT_ABSENT);
}

/** Ends an integer pipeline's work on the columns `from` to `to - 1`. */
export function roundColumns(tile: Tile, from: u32, to: u32): void {
  if (tile.rounds565) roundRange(columnAt(tile, from), columnAt(tile, to));
}

function unpackColumns(out: usize, words: v128): void {
  const second = unpack565(words, true);
  v128.store(out, unpack565(words, false));
  v128.store(out + COLUMN_BYTES, second);
}

/** Turns a vector of each of four rows into halves of columns: four of them, or eight if the pixels are packed. */
function loadVectors(out: usize, at: usize, stride: usize, packed565: bool): void {
  const row0 = v128.load(at);
  const row1 = v128.load(at + stride);
  const row2 = v128.load(at + 2 * stride);
  const row3 = v128.load(at + 3 * stride);
  if (!packed565) {
    storeTransposed(out, COLUMN_BYTES, row0, row1, row2, row3);
    return;
  }
  unpackColumns(out, zipLowWords(zipLowWords(row0, row2), zipLowWords(row1, row3)));
  unpackColumns(out + 2 * COLUMN_BYTES, zipHighWords(zipLowWords(row0, row2), zipLowWords(row1, row3)));
  unpackColumns(out + 4 * COLUMN_BYTES, zipLowWords(zipHighWords(row0, row2), zipHighWords(row1, row3)));
  unpackColumns(out + 6 * COLUMN_BYTES, zipHighWords(zipHighWords(row0, row2), zipHighWords(row1, row3)));
}

function loadColumns(tile: Tile, from: u32, to: u32, packed565: bool): void {
  const vectorColumns: usize = packed565 ? 8 : 4;
  const rowBytes = ((to - from) / vectorColumns) * VECTOR;
  const stride = streamStride(tile.stride, rowBytes);
  for (let half: u32 = 0; half < 2; half++) {
    let at = streamLoadRows(tile.scratch, surfaceAt(tile, from, half), tile.stride, rowBytes, HALF_ROWS);
    let out = columnAt(tile, from) + half * VECTOR;
    const end = at + rowBytes;
    do {
      loadVectors(out, at, stride, packed565);
      out += vectorColumns * COLUMN_BYTES;
    } while ((at += VECTOR) < end);
  }
}

function spreadPixel(plain: usize, block: usize): void {
  const colour = v128.load32_splat(plain);
  storeEightColumns(block, colour, colour);
}

function spreadColumn(uniform: usize, block: usize): void {
  storeEightColumns(block, v128.load(uniform), v128.load(uniform, VECTOR));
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

/** Brings whole blocks into the LMB, and leaves uniform and plain ones so. It may overwrite the tile's scratch space. */
export function fetchBlocks(tile: Tile, from: u32, to: u32): void {
  for (let column = from; column < to;) {
    column = blockAt(tile, column) == Block.Absent ? fetchRun(tile, column, to) : column + BLOCK_COLUMNS;
  }
}

/** The column after the blocks from `from` on that are in the same state, as far as the one with column `to - 1`. */
export function endOfLikeBlocks(tile: Tile, from: u32, to: u32): u32 {
  const alike = EIGHT_UNIFORM * blockAt(tile, from);
  let others = load<u64>(stateAt(tile, from)) ^ alike;
  while (others == 0 && from + 8 * BLOCK_COLUMNS < to)
    others = load<u64>(stateAt(tile, (from += 8 * BLOCK_COLUMNS))) ^ alike;
  return min<u32>(from + firstBlockIn(others) * BLOCK_COLUMNS, (to + BLOCK_COLUMNS - 1) & -BLOCK_COLUMNS);
}

/** Where the colours from a block's first column on are kept, if the blocks are `uniform` or if they are not. */
export function coloursAt(tile: Tile, column: u32, uniform: bool): usize {
  return uniform ? uniformAt(tile, column) : columnAt(tile, column);
}

/** @outOfLine */
function expandBlocks(tile: Tile, from: u32, to: u32): void {
  let column = from & -BLOCK_COLUMNS;
  if (!tile.clears) fetchBlocks(tile, column, to);
  let state = stateAt(tile, column);
  let block = columnAt(tile, column);
  do {
    const kind = <i32>load<u8>(state);
    if (kind == Block.Plain) spreadPixel(plainAt(tile, column), block);
    else if (kind == Block.Uniform) spreadColumn(uniformAt(tile, column), block);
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
