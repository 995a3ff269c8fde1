// An extent and a matrix in, the window that it may cover out. A window is four floats: -left, -bottom, right and top.
// With two sides negated, the lesser of two windows is what they share.
import { Extent } from '../layouts/edges';
import { zeros } from '../vectors';

/** The sum of a vector's two pairs, twice. */
export function folded(pairs: v128): v128 {
  return f32x4.add(pairs, v128.shuffle<u32>(pairs, pairs, 2, 3, 0, 1));
}

/** The part of it that is `within` another. The matrix is sx, shy, shx, sy; and tx, ty, twice. */
export function windowOf(extent: Extent, linear: v128, origin: v128, margin: v128, within: v128): v128 {
  const middle = f32x4.mul(f32x4.add(folded(f32x4.mul(linear, extent.centre)), origin), f32x4(-1, -1, 1, 1));
  const spread = folded(f32x4.mul(f32x4.abs(linear), extent.halfSize));
  return f32x4.pmin(within, f32x4.add(middle, f32x4.add(spread, margin)));
}

/** Whether both of the first two lanes are set. */
export function onBothAxes(mask: v128): bool {
  return i64x2.extract_lane(mask, 0) == -1;
}

export function hasArea(window: v128): bool {
  return onBothAxes(f32x4.gt(folded(window), zeros()));
}
