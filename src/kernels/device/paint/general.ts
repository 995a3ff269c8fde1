// The general pipeline, for any paint, image, blend mode and format. It works through a span in runs that fit its
// stages, which follow the shader in the LMB.
import { streamLoad } from '../../../gpgpu-sim/device/streams';
import { Arithmetic, ImageUse, STAGE_COLUMN_BYTES } from '../../shared/pixels';
import { BLOCK_COLUMNS, COLUMN_BYTES, STRIP_ROWS } from '../../shared/tiles';
import { GeneralShader } from '../layouts/shading';
import { Draw, Tile } from '../layouts/tile';
import { VECTOR, zeros } from '../vectors';
import { coverageOf } from './blend';
import { paintInBytes } from './bytes/pipeline';
import { colourOverStraight } from './bytes/straight';
import {
  Block,
  blockAt,
  coloursAt,
  columnAt,
  endOfLikeBlocks,
  expandColumns,
  fetchBlocks,
  separateRows,
} from './colour-blocks';
import { storeQuads } from './floats/output';
import { blendInFloats } from './floats/pipeline';
import { roundRange } from './rgb565';
import { shaderBytes } from './shader-slots';

/**
 * Paints the columns at `pixels` as the surface's columns `from` to `to - 1`.
 * @outOfLine
 */
function paintRuns(
  tile: Tile,
  shader: GeneralShader,
  pixels: usize,
  from: u32,
  to: u32,
  coverage: usize,
  step: usize,
): void {
  const arithmetic: Arithmetic = shader.arithmetic;
  const stageBytes = tile.stageColumns * STAGE_COLUMN_BYTES;
  const stage = tile.shaderBuffer + shaderBytes();
  const spare = stage + stageBytes;
  const row = tile.strip * STRIP_ROWS;
  const longest = arithmetic == Arithmetic.Floats ? tile.stageColumns : stageBytes / COLUMN_BYTES;
  for (let column = from; column < to; column += longest, coverage += longest * step) {
    const count = min(to - column, longest);
    if (arithmetic == Arithmetic.Floats) {
      blendInFloats(stage, spare, shader, pixels, column, row, count);
      storeQuads(pixels, 2 * count, stage, coverage, step, shader);
    } else if (arithmetic == Arithmetic.StraightBytes) {
      colourOverStraight(pixels, count, shader.tint, coverage, step);
    } else {
      paintInBytes(stage, spare, shader, pixels, column, row, count, coverage, step);
      if (tile.rounds565) roundRange(pixels, pixels + count * COLUMN_BYTES);
    }
    pixels += count * COLUMN_BYTES;
  }
}

function shaderOf(tile: Tile, draw: Draw): GeneralShader {
  return changetype<GeneralShader>(streamLoad(tile.shaderBuffer, draw.shader, shaderBytes()));
}

/** As the columns of an upright image mostly are. */
function allAlike(coverage: usize, end: usize): bool {
  const first = v128.load(coverage);
  let differences = zeros();
  for (; coverage < end; coverage += VECTOR) differences = v128.or(differences, v128.xor(first, v128.load(coverage)));
  return !v128.any_true(differences);
}

/**
 * As `paintCoverage`.
 * @outOfLine
 */
export function paintGeneral(tile: Tile, draw: Draw, from: u32, to: u32, step: usize): void {
  const shader = shaderOf(tile, draw);
  let coverage = tile.scratch;
  if (step != 0) {
    // Empty columns at the ends lie outside an image, where sampling is slow.
    for (; from < to && !v128.any_true(v128.load(coverage)); coverage += step) from++;
    while (from < to && !v128.any_true(v128.load(coverage + (to - from - 1) * step))) to--;
    if (shader.imageUse != ImageUse.None && allAlike(coverage, coverage + (to - from) * step)) step = 0;
  }
  paintRuns(tile, shader, columnAt(tile, from), from, to, coverage, step);
}

/**
 * As `paintSpan`, for a draw that is the same in every column. Uniform blocks then stay so.
 * @outOfLine
 */
export function paintFlatSpan(tile: Tile, draw: Draw, from: u32, to: u32, inside: v128): void {
  if (from % BLOCK_COLUMNS != 0) expandColumns(tile, from, from + 1);
  if (to % BLOCK_COLUMNS != 0) expandColumns(tile, to - 1, to);
  if (!tile.clears) fetchBlocks(tile, from & -BLOCK_COLUMNS, to);
  separateRows(tile, from & -BLOCK_COLUMNS, to);
  const shader = shaderOf(tile, draw);
  v128.store(tile.scratch, coverageOf(inside));
  do {
    const uniform = blockAt(tile, from) == Block.Uniform;
    const end = min(endOfLikeBlocks(tile, from & -BLOCK_COLUMNS, to), to);
    const columns = uniform ? (end - from) / BLOCK_COLUMNS : end - from;
    paintRuns(tile, shader, coloursAt(tile, from, uniform), 0, columns, tile.scratch, 0);
    from = end;
  } while (from < to);
}
