// The kernels, each `kernel(args, lmb, item)`, with a prologue where a thread has something to prepare.
import { buildCubicWeights } from './paint/bytes/interpolation';
import { buildMaskTables } from './raster/mask-tables';

export { combineMask, combineMaskPrologue } from './clip/combine-mask';
export { blitPixels, blitPixelsPrologue } from './pixels/blit';
export { convertPixels, convertPixelsPrologue } from './pixels/convert';
export { combineRows, combineRowsPrologue, resampleRows, resampleRowsPrologue } from './filters/combine';
export { mapPixels, mapPixelsPrologue } from './filters/map-pixels';
export { shrinkColumns, shrinkColumnsPrologue } from './pixels/shrink';

/** Fills the tables in the GMB, once for the process. */
export function buildTables(): void {
  buildMaskTables();
  buildCubicWeights();
}

export { binEdges, binEdgesPrologue } from './raster/bin-edges';
export { buildEdgeTable, buildEdgeTablePrologue } from './raster/edge-table';
export { paintStrip, paintStripPrologue, paintTile, paintTilePrologue } from './raster/resident';
export { linkEdges, linkEdgesPrologue } from './schedules/active-edges';
export { flagScanline, flagScanlinePrologue } from './schedules/mask-buffer';
export { drawInPlace, drawInPlacePrologue, drawObject, drawObjectPrologue } from './schedules/objects';
export { blendScanline, paintScanline, paintScanlinePrologue } from './schedules/scanlines';
