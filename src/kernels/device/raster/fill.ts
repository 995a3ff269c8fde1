// Filling: one draw's plots in a tile, taken through plotting and resolving with the fewest planes that will do.
import { DrawFlags } from '../../shared/tiles';
import { Draw, Tile } from '../layouts/tile';
import { VECTOR } from '../vectors';
import { clearFlags, DEEP, flagOrigin, strideOf } from './flags';
import { plotRun } from './plot';
import { resolveColumns, resolveTouched } from './resolve';

/**
 * A sample row meets a chain once at most, and as many rising as falling. So n chains keep the winding number within
 * +-n/2, and as many planes as that has bits tell it from zero: counters never wrap.
 */
export function planesFor(draw: Draw, chains: u32): u32 {
  return draw.flags & DrawFlags.NonZero ? 32 - clz((chains >> 1) | 1) : 1;
}

function fillWindow(
  tile: Tile,
  draw: Draw,
  plots: usize,
  plotsEnd: usize,
  left: u32,
  right: u32,
  depth: i32,
  planes: u32,
): void {
  const stride = strideOf(depth, planes);
  const origin = flagOrigin(tile, left, stride);
  const wide = depth == DEEP || (draw.flags & DrawFlags.Wide) != 0;
  let columns: u32;
  if (tile.exact) columns = plotRun(tile, plots, plotsEnd, left, right, wide, true, depth, stride);
  else if (wide) columns = plotRun(tile, plots, plotsEnd, left, right, true, false, depth, stride);
  else columns = plotRun(tile, plots, plotsEnd, left, right, false, false, depth, stride);

  const first = max(columns & 0xffff, left);
  const last = min(columns >> 16, right);
  if (first >= last) return;
  if (wide) resolveTouched(tile, draw, left, right, first, last, depth, stride);
  else resolveColumns(tile, draw, origin, first, last, false, depth, stride);
  // Outlines are closed, so the last column sums to nothing, or else it lies beyond the window.
  clearFlags(origin + last * stride, depth, stride);
}

/** @outOfLine */
function fillOnePlane(tile: Tile, draw: Draw, plots: usize, plotsEnd: usize, left: u32, right: u32): void {
  fillWindow(tile, draw, plots, plotsEnd, left, right, 1, 1);
}

/** @outOfLine */
function fillTwoPlanes(tile: Tile, draw: Draw, plots: usize, plotsEnd: usize, left: u32, right: u32): void {
  fillWindow(tile, draw, plots, plotsEnd, left, right, 2, 2);
}

/** @outOfLine */
function fillThreePlanes(tile: Tile, draw: Draw, plots: usize, plotsEnd: usize, left: u32, right: u32): void {
  fillWindow(tile, draw, plots, plotsEnd, left, right, 3, 3);
}

/** @outOfLine */
function fillFourPlanes(tile: Tile, draw: Draw, plots: usize, plotsEnd: usize, left: u32, right: u32): void {
  fillWindow(tile, draw, plots, plotsEnd, left, right, 4, 4);
}

/** @outOfLine */
function fillDeep(tile: Tile, draw: Draw, plots: usize, plotsEnd: usize, left: u32, right: u32, planes: u32): void {
  fillWindow(tile, draw, plots, plotsEnd, left, right, DEEP, planes);
}

/** Fills the columns `left` to `right - 1`, in several windows if their planes do not all fit in the LMB. */
export function fill(tile: Tile, draw: Draw, plots: usize, plotsEnd: usize, left: u32, right: u32, planes: u32): void {
  // The running winding numbers and the column beyond the window take one column each.
  const fits = (right - left + 2) * planes * VECTOR <= tile.flagBytes;
  const window = fits ? right - left : <u32>(tile.flagBytes / (planes * VECTOR)) - 2;
  do {
    const end = min(left + window, right);
    if (planes == 1) fillOnePlane(tile, draw, plots, plotsEnd, left, end);
    else if (planes == 2) fillTwoPlanes(tile, draw, plots, plotsEnd, left, end);
    else if (planes == 3) fillThreePlanes(tile, draw, plots, plotsEnd, left, end);
    else if (planes == 4) fillFourPlanes(tile, draw, plots, plotsEnd, left, end);
    else fillDeep(tile, draw, plots, plotsEnd, left, end, planes);
    left = end;
  } while (left < right);
}
