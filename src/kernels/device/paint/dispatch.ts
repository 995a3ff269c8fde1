// Sends a draw's coverage to its pipeline.
import { DrawFlags, OPAQUE, Pipeline } from '../../shared/tiles';
import { paintStencilled, paintStencilledSpan } from '../clip/stencil';
import { Stencil } from '../layouts/clip';
import { Draw, Tile } from '../layouts/tile';
import { allSet } from '../vectors';
import { coverageOf } from './blend';
import { expandColumns } from './colour-blocks';
import { paintFlatSpan, paintGeneral } from './general';
import { paintRamp } from './ramps';
import { paintSolidSpan } from './solid-spans';

/**
 * Paints the columns `from` to `to - 1`, which are expanded. Their coverage is in the tile's scratch space, as
 * `coverageOf` gives it: a vector for each, or with a stride of 0, one for all.
 */
export function paintCoverage(tile: Tile, draw: Draw, from: u32, to: u32, coverageStride: usize): void {
  if (draw.pipeline == Pipeline.General) paintGeneral(tile, draw, from, to, coverageStride);
  else if (draw.pipeline == Pipeline.Stencil)
    paintStencilled(tile, changetype<Stencil>(draw), from, to, coverageStride);
  else paintRamp(tile, draw, from, to, coverageStride);
}

/**
 * Paints the columns `from` to `to - 1` through one mask.
 * @outOfLine
 */
export function paintSpan(tile: Tile, draw: Draw, from: u32, to: u32, inside: v128): void {
  if (
    draw.pipeline == Pipeline.Solid ||
    (draw.pipeline == Pipeline.General && draw.opacity == OPAQUE && allSet(inside))
  ) {
    paintSolidSpan(tile, draw, from, to, inside);
    return;
  }
  if (draw.pipeline == Pipeline.Stencil) {
    paintStencilledSpan(tile, changetype<Stencil>(draw), from, to, inside);
    return;
  }
  if (draw.flags & DrawFlags.Flat) {
    paintFlatSpan(tile, draw, from, to, inside);
    return;
  }
  expandColumns(tile, from, to);
  v128.store(tile.scratch, coverageOf(inside));
  paintCoverage(tile, draw, from, to, 0);
}
