// Spans of one colour: columns between edges, which all have the same mask.
import { BLOCK_COLUMNS, COLUMN_BYTES, OPAQUE } from '../../shared/tiles';
import { Draw, Tile } from '../layouts/tile';
import { allSet, VECTOR } from '../vectors';
import { blendProducts, lowerWeights, mixPixels, productHigh, productLow, upperWeights, weightsOf } from './blend';
import {
  Block,
  BLOCK_BYTES,
  blockAt,
  coloursAt,
  columnAt,
  coverBlocks,
  EIGHT_PLAIN,
  EIGHT_UNIFORM,
  endOfLikeBlocks,
  expandColumns,
  fetchBlocks,
  firstBlockIn,
  plainAt,
  separateRows,
  stateAt,
  statesBefore,
  storeColumn,
  uniformAt,
} from './colour-blocks';
import { roundRange, roundTo565 } from './rgb565';

function coverColumns(tile: Tile, from: u32, to: u32, colour: v128): void {
  const end = columnAt(tile, to);
  let at = columnAt(tile, from);
  do storeColumn(at, colour, colour);
  while ((at += COLUMN_BYTES) < end);
}

/** The colour times the weights, for a whole column. They wait in memory, since a multiply-add overwrites its sum. */
function storeProducts(products: usize, colour: v128, weights: v128): void {
  storeColumn(products, productLow(colour, lowerWeights(weights)), productHigh(colour, lowerWeights(weights)));
  storeColumn(
    products + COLUMN_BYTES,
    productLow(colour, upperWeights(weights)),
    productHigh(colour, upperWeights(weights)),
  );
}

function blendOne(at: usize, products: usize, keep: v128): void {
  blendProducts(at, v128.load(products), v128.load(products + VECTOR), lowerWeights(keep));
  blendProducts(at + VECTOR, v128.load(products + 2 * VECTOR), v128.load(products + 3 * VECTOR), upperWeights(keep));
}

function blendFour(at: usize, products: usize, keep: v128): void {
  blendOne(at, products, keep);
  blendOne(at + COLUMN_BYTES, products, keep);
  blendOne(at + 2 * COLUMN_BYTES, products, keep);
  blendOne(at + 3 * COLUMN_BYTES, products, keep);
}

function blendColumns(tile: Tile, from: u32, to: u32, keep: v128): void {
  const products = tile.scratch;
  const end = columnAt(tile, to);
  let at = columnAt(tile, from);
  do blendOne(at, products, keep);
  while ((at += COLUMN_BYTES) < end);
}

/** Blends the pixel that each block has while it is plain, four at a time. In other blocks, nothing reads it. */
function blendPlain(tile: Tile, from: u32, to: u32, colour: v128, weights: v128): void {
  const end = plainAt(tile, to);
  let at = plainAt(tile, from);
  do {
    const isInside = i32x4.lt_s(i32x4(0, 4, 8, 12), i32x4.splat(end - at));
    v128.store(at, mixPixels(v128.load(at), colour, v128.and(weights, isInside)));
  } while ((at += VECTOR) < end);
}

/** A uniform block stays so, and a plain one is passed over. */
function blendBlocks(tile: Tile, from: u32, to: u32, keep: v128): void {
  const products = tile.scratch;
  const end = stateAt(tile, to);
  let state = stateAt(tile, from);
  let blocks = columnAt(tile, from);
  let uniforms = uniformAt(tile, from);
  do {
    const states = load<u64>(state);
    const inside = statesBefore(end, state);
    for (let expanded = ~(states | (states << 1)) & EIGHT_PLAIN & inside; expanded; expanded &= expanded - 1) {
      const at = blocks + firstBlockIn(expanded) * BLOCK_BYTES;
      blendFour(at, products, keep);
      blendFour(at + BLOCK_BYTES / 2, products, keep);
    }
    for (let uniform = states & EIGHT_UNIFORM & inside; uniform; uniform &= uniform - 1)
      blendOne(uniforms + firstBlockIn(uniform) * COLUMN_BYTES, products, keep);
    uniforms += 8 * COLUMN_BYTES;
    blocks += 8 * BLOCK_BYTES;
  } while ((state += 8) < end);
}

/**
 * Rounds whole blocks from column `from` on. Columns that are rounded already stay as they are.
 * @outOfLine
 */
function roundSpan(tile: Tile, from: u32, to: u32): void {
  do {
    const uniform = blockAt(tile, from) == Block.Uniform;
    const end = endOfLikeBlocks(tile, from, to);
    roundRange(coloursAt(tile, from, uniform), coloursAt(tile, end, uniform));
    from = end;
  } while (from < to);
}

export function paintSolidSpan(tile: Tile, draw: Draw, from: u32, to: u32, inside: v128): void {
  // Loose columns, whole blocks, and loose columns again. A short span is all of the first kind.
  let blocksFrom = (from + BLOCK_COLUMNS - 1) & -BLOCK_COLUMNS;
  let blocksTo = to & -BLOCK_COLUMNS;
  if (blocksFrom >= blocksTo) blocksFrom = blocksTo = to;
  if (from < blocksFrom) expandColumns(tile, from, blocksFrom);
  if (blocksTo < to) expandColumns(tile, blocksTo, to);

  const colour = i32x4.splat(draw.colour);
  if (draw.opacity == OPAQUE && allSet(inside)) {
    const stored = tile.rounds565 ? roundTo565(colour) : colour;
    if (from < blocksFrom) coverColumns(tile, from, blocksFrom, stored);
    if (blocksFrom < blocksTo) coverBlocks(tile, blocksFrom, blocksTo, stored);
    if (blocksTo < to) coverColumns(tile, blocksTo, to, stored);
    return;
  }
  const weights = weightsOf(inside, i16x8.splat(draw.opacity));
  if (!tile.clears) fetchBlocks(tile, blocksFrom, blocksTo);
  storeProducts(tile.scratch, colour, weights);
  if (from < blocksFrom) blendColumns(tile, from, blocksFrom, v128.not(weights));
  if (blocksFrom < blocksTo) {
    if (allSet(inside) && !tile.rounds565) blendPlain(tile, blocksFrom, blocksTo, colour, lowerWeights(weights));
    else separateRows(tile, blocksFrom, blocksTo);
    blendBlocks(tile, blocksFrom, blocksTo, v128.not(weights));
  }
  if (blocksTo < to) blendColumns(tile, blocksTo, to, v128.not(weights));
  if (tile.rounds565) roundSpan(tile, from & -BLOCK_COLUMNS, to);
}
