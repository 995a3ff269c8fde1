// Filling: one draw's plots in a tile, taken through plotting and resolving with the fewest planes that will do.
import { DrawFlags } from '../../shared/tiles';
import { Draw, Tile } from '../layouts/tile';
import {
  clearAllFlags,
  clearFlags,
  DEEP,
  flagOrigin,
  hasOverflowed,
  REGISTER_PLANES,
  strideOf,
  TRIAL,
  windingBytes,
} from './flags';
import { plotRun } from './plot';
import { resolveColumns, resolveTouched } from './resolve';

/**
 * A sample row meets a chain once at most, and as many rising as falling. So n chains keep the winding number within
 * +-n/2, and as many planes as that has bits tell it from zero: counters never wrap.
 */
export function planesFor(draw: Draw, chains: u32): u32 {
  return draw.flags & DrawFlags.NonZero ? 32 - clz((chains >> 1) | 1) : 1;
}

/** Returns the column that it reached, which is `right` unless a trial overflows. */
export function fillWindow(
  tile: Tile,
  draw: Draw,
  plots: usize,
  plotsEnd: usize,
  left: u32,
  right: u32,
  whole: bool,
  depth: i32,
  planes: u32,
): u32 {
  const stride = strideOf(depth, planes);
  const origin = flagOrigin(tile, left, depth, stride);
  const wide = depth >= TRIAL || (draw.flags & DrawFlags.Wide) != 0;
  let columns: u32;
  if (!whole && tile.exact) columns = plotRun(tile, plots, plotsEnd, left, right, false, wide, true, depth, stride);
  else if (wide) columns = plotRun(tile, plots, plotsEnd, left, right, whole, true, false, depth, stride);
  else columns = plotRun(tile, plots, plotsEnd, left, right, whole, false, false, depth, stride);

  const first = whole ? columns & 0xffff : max(columns & 0xffff, left);
  const last = whole ? columns >> 16 : min(columns >> 16, right);
  if (depth == TRIAL && hasOverflowed(tile)) return left;
  // A wide draw goes on even with one column, to clear its touched bit.
  if (first >= last + u32(wide)) return right;
  let reached = right;
  if (wide) reached = resolveTouched(tile, draw, left, right, first, last, depth, stride);
  else resolveColumns(tile, draw, origin, first, last, false, depth, stride);
  // Outlines are closed, so the last column sums to nothing, or else it lies beyond the window.
  clearFlags(origin + last * stride, depth, stride);
  return reached;
}

/** @outOfLine */
function fillOnePlane(tile: Tile, draw: Draw, plots: usize, plotsEnd: usize, left: u32, right: u32): void {
  fillWindow(tile, draw, plots, plotsEnd, left, right, false, 1, 1);
}

/** @outOfLine */
function fillTwoPlanes(tile: Tile, draw: Draw, plots: usize, plotsEnd: usize, left: u32, right: u32): void {
  fillWindow(tile, draw, plots, plotsEnd, left, right, false, 2, 2);
}

/** @outOfLine */
function fillThreePlanes(tile: Tile, draw: Draw, plots: usize, plotsEnd: usize, left: u32, right: u32): void {
  fillWindow(tile, draw, plots, plotsEnd, left, right, false, 3, 3);
}

/** @outOfLine */
function fillFourPlanes(tile: Tile, draw: Draw, plots: usize, plotsEnd: usize, left: u32, right: u32): void {
  fillWindow(tile, draw, plots, plotsEnd, left, right, false, 4, 4);
}

/** @outOfLine */
function fillDeep(tile: Tile, draw: Draw, plots: usize, plotsEnd: usize, left: u32, right: u32, planes: u32): void {
  fillWindow(tile, draw, plots, plotsEnd, left, right, false, DEEP, planes);
}

/** @outOfLine */
function fillOnTrial(tile: Tile, draw: Draw, plots: usize, plotsEnd: usize, left: u32, right: u32): u32 {
  return fillWindow(tile, draw, plots, plotsEnd, left, right, false, TRIAL, 0);
}

/** The end of the columns from `left` on whose flags fit in the LMB, with those of one more. */
export function windowEnd(tile: Tile, left: u32, right: u32, depth: i32, planes: u32): u32 {
  const stride = strideOf(depth, planes);
  const room = tile.flagBytes - windingBytes(depth, stride) - stride;
  return (right - left) * stride <= room ? right : left + <u32>(room / stride);
}

/**
 * Fills the columns that a trial did not reach.
 * @outOfLine
 */
export function fillAfterOverflow(
  tile: Tile,
  draw: Draw,
  plots: usize,
  plotsEnd: usize,
  left: u32,
  right: u32,
  planes: u32,
): void {
  clearAllFlags(tile);
  do {
    const end = windowEnd(tile, left, right, DEEP, planes);
    fillDeep(tile, draw, plots, plotsEnd, left, end, planes);
    left = end;
  } while (left < right);
}

/** @outOfLine */
function fillManyPlanes(
  tile: Tile,
  draw: Draw,
  plots: usize,
  plotsEnd: usize,
  left: u32,
  right: u32,
  planes: u32,
): void {
  let end: u32;
  do {
    end = windowEnd(tile, left, right, TRIAL, planes);
    left = fillOnTrial(tile, draw, plots, plotsEnd, left, end);
  } while (left == end && left < right);
  if (left < right) fillAfterOverflow(tile, draw, plots, plotsEnd, left, right, planes);
}

/** Fills the columns `left` to `right - 1`, in several windows if their planes do not all fit in the LMB. */
export function fill(tile: Tile, draw: Draw, plots: usize, plotsEnd: usize, left: u32, right: u32, planes: u32): void {
  if (planes > <u32>REGISTER_PLANES) {
    fillManyPlanes(tile, draw, plots, plotsEnd, left, right, planes);
    return;
  }
  do {
    const end = windowEnd(tile, left, right, DEEP, planes);
    if (planes == 1) fillOnePlane(tile, draw, plots, plotsEnd, left, end);
    else if (planes == 2) fillTwoPlanes(tile, draw, plots, plotsEnd, left, end);
    else if (planes == 3) fillThreePlanes(tile, draw, plots, plotsEnd, left, end);
    else fillFourPlanes(tile, draw, plots, plotsEnd, left, end);
    left = end;
  } while (left < right);
}
