// Filling, in the usual case: the tile is as wide as the surface, so no plot needs clipping, and the tables plot it.
import { Draw, Tile } from '../layouts/tile';
import { fillAfterOverflow, fillWindow, windowEnd } from './fill';
import { TRIAL } from './flags';

/** One window of flags must reach from the surface's left side to its right. */
export function canFillWhole(tile: Tile, columnLimit: u32): bool {
  return tile.left == 0 && !tile.exact && windowEnd(tile, 0, tile.right, TRIAL, 0) == columnLimit;
}

/** @outOfLine */
function fillWholeOnePlane(tile: Tile, draw: Draw, plots: usize, plotsEnd: usize): void {
  fillWindow(tile, draw, plots, plotsEnd, 0, tile.right, true, 1, 1);
}

/** @outOfLine */
function fillWholeTwoPlanes(tile: Tile, draw: Draw, plots: usize, plotsEnd: usize): void {
  fillWindow(tile, draw, plots, plotsEnd, 0, tile.right, true, 2, 2);
}

/** @outOfLine */
function fillWholeThreePlanes(tile: Tile, draw: Draw, plots: usize, plotsEnd: usize): void {
  fillWindow(tile, draw, plots, plotsEnd, 0, tile.right, true, 3, 3);
}

/** @outOfLine */
function fillWholeFourPlanes(tile: Tile, draw: Draw, plots: usize, plotsEnd: usize): void {
  fillWindow(tile, draw, plots, plotsEnd, 0, tile.right, true, 4, 4);
}

/** @outOfLine */
function fillWholeManyPlanes(tile: Tile, draw: Draw, plots: usize, plotsEnd: usize, planes: u32): void {
  const reached = fillWindow(tile, draw, plots, plotsEnd, 0, tile.right, true, TRIAL, 0);
  if (reached < tile.right) fillAfterOverflow(tile, draw, plots, plotsEnd, reached, tile.right, planes);
}

export function fillWhole(tile: Tile, draw: Draw, plots: usize, plotsEnd: usize, planes: u32): void {
  if (planes == 1) fillWholeOnePlane(tile, draw, plots, plotsEnd);
  else if (planes == 2) fillWholeTwoPlanes(tile, draw, plots, plotsEnd);
  else if (planes == 3) fillWholeThreePlanes(tile, draw, plots, plotsEnd);
  else if (planes == 4) fillWholeFourPlanes(tile, draw, plots, plotsEnd);
  else fillWholeManyPlanes(tile, draw, plots, plotsEnd, planes);
}
