// Placing: an extent and a matrix in; out, whether the draw shows, and which pixels it may touch.
import { Extent } from '../../kernels/device/layouts/edges';
import { folded, hasArea, onBothAxes, windowOf } from '../../kernels/device/raster/extents';
import { addressOf } from '../../kernels/device/records';
import { addProduct } from '../../kernels/device/vectors';
import { Zone } from '../shared/zones';
import { PlacementRecord, Region } from './layouts/records';

export const PLACEMENT = memory.data(offsetof<PlacementRecord>(), 16);
export const SECOND_PLACEMENT = memory.data(offsetof<PlacementRecord>(), 16);
/** For a draw that has no shape yet. */
export const EXTENT = memory.data(offsetof<Extent>(), 16);

/** The mask tables may move an edge, so a window gets this many pixels to spare. */
const MARGIN: f32 = 0.25;
/** Floats lose less than this share of the largest term, here and in the kernels. */
const ROUNDING: f32 = 8 * f32.EPSILON;

const region = changetype<Region>(memory.data(offsetof<Region>(), 16));

/** As an `Extent` has its vectors. */
function alongAxes(x: f64, y: f64): v128 {
  return f32x4(<f32>x, <f32>x, <f32>y, <f32>y);
}

export function setRegion(left: f32, bottom: f32, right: f32, top: f32, guardBand: f32): void {
  region.sides = f32x4(-left, -bottom, right, top);
  region.guardBand = f32x4.splat(guardBand);
}

/** Whatever lies within `reach` of the box. */
export function setExtent(extent: Extent, minX: f64, minY: f64, maxX: f64, maxY: f64, reach: f64): void {
  // A path's scale, its relative segments or its stroke can take it past the largest float.
  const fitsFloats = max(max(-minX, maxX), max(-minY, maxY)) + reach <= <f64>f32.MAX_VALUE;
  extent.centre = fitsFloats ? alongAxes((minX + maxX) / 2, (minY + maxY) / 2) : f32x4.splat(NaN);
  extent.halfSize = alongAxes((maxX - minX) / 2 + reach, (maxY - minY) / 2 + reach);
}

/** If the floats overflow, the draw is `Far`, and its window is the whole region. */
export function place(
  placement: PlacementRecord,
  extent: Extent,
  sx: f32,
  shy: f32,
  shx: f32,
  sy: f32,
  tx: f32,
  ty: f32,
  tolerance: f32,
): Zone {
  const linear = f32x4(sx, shy, shx, sy);
  const origin = f32x4(tx, ty, tx, ty);
  const farthest = f32x4.add(f32x4.abs(extent.centre), extent.halfSize);
  const largest = f32x4.add(folded(f32x4.mul(f32x4.abs(linear), farthest)), f32x4.abs(origin));
  const margin = addProduct(f32x4.splat(MARGIN + tolerance), largest, f32x4.splat(ROUNDING));
  const window = windowOf(extent, linear, origin, margin, region.sides);
  v128.store(addressOf(placement), i32x4.trunc_sat_f32x4_s(f32x4.ceil(window)));
  if (!hasArea(window)) return Zone.Outside;
  return onBothAxes(f32x4.le(largest, region.guardBand)) ? Zone.Near : Zone.Far;
}
