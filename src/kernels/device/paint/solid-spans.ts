// Spans of one colour: columns between edges, which all have the same mask.
import { BLOCK_COLUMNS, COLUMN_BYTES, OPAQUE } from '../../shared/tiles';
import { Draw, Tile } from '../layouts/tile';
import { allSet, VECTOR } from '../vectors';
import { blendProducts, lowerWeights, productHigh, productLow, upperWeights, weightsOf } from './blend';
import { Block, BLOCK_BYTES, columnAt, expandColumns, stateAt, storeColumn } from './colour-blocks';
import { roundRange, roundTo565 } from './rgb565';

function coverColumns(tile: Tile, from: u32, to: u32, colour: v128): void {
  if (from >= to) return;
  expandColumns(tile, from, to);
  for (let at = columnAt(tile, from), end = columnAt(tile, to); at < end; at += COLUMN_BYTES)
    storeColumn(at, colour, colour);
}

/** Whole blocks become uniform, whatever they were. */
function coverSpan(tile: Tile, from: u32, to: u32, colour: v128): void {
  const blocksFrom = (from + BLOCK_COLUMNS - 1) & -BLOCK_COLUMNS;
  const blocksTo = to & -BLOCK_COLUMNS;
  if (blocksFrom >= blocksTo) {
    coverColumns(tile, from, to, colour);
    return;
  }
  coverColumns(tile, from, blocksFrom, colour);
  let at = columnAt(tile, blocksFrom);
  for (let state = stateAt(tile, blocksFrom), end = stateAt(tile, blocksTo); state < end; state++, at += BLOCK_BYTES) {
    store<u8>(state, Block.Uniform);
    storeColumn(at, colour, colour);
  }
  coverColumns(tile, blocksTo, to, colour);
}

function blendSpan(tile: Tile, from: u32, to: u32, colour: v128, weights: v128): void {
  const lower = lowerWeights(weights);
  const lowerLow = productLow(colour, lower);
  const lowerHigh = productHigh(colour, lower);
  const upper = upperWeights(weights);
  const upperLow = productLow(colour, upper);
  const upperHigh = productHigh(colour, upper);
  const rounds = tile.rounds565;
  // A uniform block stays so only if the span crosses all of it.
  if (from % BLOCK_COLUMNS) expandColumns(tile, from, from + 1);
  if (to % BLOCK_COLUMNS) expandColumns(tile, to - 1, to);

  const spanEnd = columnAt(tile, to);
  let state = stateAt(tile, from);
  let at = columnAt(tile, from);
  for (
    let column = from & -BLOCK_COLUMNS, blockEnd = columnAt(tile, column);
    at < spanEnd;
    column += BLOCK_COLUMNS, state++
  ) {
    blockEnd += BLOCK_BYTES;
    const block: i32 = load<u8>(state);
    if (block == Block.Absent) expandColumns(tile, column, column + 1);
    const start = at;
    const end = block == Block.Uniform ? at + COLUMN_BYTES : min(blockEnd, spanEnd);
    do {
      blendProducts(at, lowerLow, lowerHigh, v128.not(lower));
      blendProducts(at + VECTOR, upperLow, upperHigh, v128.not(upper));
      at += COLUMN_BYTES;
    } while (at < end);
    if (rounds) roundRange(start, end);
    at = blockEnd;
  }
}

export function paintSolidSpan(tile: Tile, draw: Draw, from: u32, to: u32, inside: v128): void {
  const colour = i32x4.splat(draw.colour);
  if (draw.opacity == OPAQUE && allSet(inside)) coverSpan(tile, from, to, tile.rounds565 ? roundTo565(colour) : colour);
  else blendSpan(tile, from, to, colour, weightsOf(inside, i16x8.splat(draw.opacity)));
}
