// Placing: an extent and a matrix in; out, whether the draw shows, and which pixels it may touch.
import { addressOf } from '../../kernels/device/records';
import { addProduct, zeros } from '../../kernels/device/vectors';
import { Zone } from '../shared/recording';
import { Extent, PlacementRecord, Region } from './layouts/records';

/** The mask tables may move an edge, so a window gets this many pixels to spare. */
const MARGIN: f32 = 0.25;
/** Floats lose less than this share of the largest term, here and in the kernels. */
const ROUNDING: f32 = 8 * f32.EPSILON;

const region = changetype<Region>(memory.data(offsetof<Region>(), 16));

/** As an `Extent` has its vectors. */
export function alongAxes(x: f64, y: f64): v128 {
  return f32x4(<f32>x, <f32>x, <f32>y, <f32>y);
}

/** The sum of a vector's two pairs, twice. */
export function folded(pairs: v128): v128 {
  return f32x4.add(pairs, v128.shuffle<u32>(pairs, pairs, 2, 3, 0, 1));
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

export function setMatrix(placement: PlacementRecord, sx: f32, shy: f32, shx: f32, sy: f32, tx: f32, ty: f32): void {
  placement.linear = f32x4(sx, shy, shx, sy);
  placement.origin = f32x4(tx, ty, tx, ty);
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
  setMatrix(placement, sx, shy, shx, sy, tx, ty);
  const linear = f32x4(sx, shy, shx, sy);
  const origin = f32x4(tx, ty, tx, ty);
  const terms = f32x4.mul(linear, extent.centre);
  const spread = folded(f32x4.mul(f32x4.abs(linear), extent.halfSize));
  const largest = f32x4.add(folded(f32x4.abs(terms)), f32x4.add(f32x4.abs(origin), spread));
  const middle = f32x4.mul(f32x4.add(folded(terms), origin), f32x4(-1, -1, 1, 1));
  const reach = addProduct(f32x4.add(spread, f32x4.splat(MARGIN + tolerance)), largest, f32x4.splat(ROUNDING));
  const window = f32x4.pmin(region.sides, f32x4.add(middle, reach));
  v128.store(addressOf(placement), i32x4.trunc_sat_f32x4_s(f32x4.ceil(window)));
  // Its folded sides are its width and its height.
  const shows = f32x4.gt(folded(window), zeros());
  if (i64x2.extract_lane(v128.and(shows, f32x4.le(largest, region.guardBand)), 0) == -1) return Zone.Near;
  return i64x2.extract_lane(shows, 0) == -1 ? Zone.Far : Zone.Outside;
}
