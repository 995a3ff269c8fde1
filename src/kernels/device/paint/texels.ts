// From surface pixels to an image's: coordinates, tiling and gathering, four at a time.
import { Tiling } from '../../shared/modes';
import { Sampler } from '../layouts/shading';
import { addProduct, clampInts, zeros } from '../vectors';

/** Four rows from `first` up, as floats. */
export function rowsFrom(first: u32): v128 {
  return f32x4.add(f32x4.splat(<f32>first), f32x4(0, 1, 2, 3));
}

/** Nothing is accumulated from pixel to pixel, so no value depends on where a span starts. */
export function formAt(perColumn: f32, perRow: f32, constant: f32, columns: v128, rows: v128): v128 {
  return addProduct(addProduct(f32x4.splat(constant), f32x4.splat(perRow), rows), f32x4.splat(perColumn), columns);
}

/** The driver scales w to be at most 1 in the image. A pixel on its edge may have its centre past the horizon. */
export function reciprocalOfDepth(w: v128): v128 {
  return f32x4.div(f32x4.splat(1), f32x4.max(w, f32x4.splat(1e-12)));
}

export function overDepth(sampler: Sampler, columns: v128, rows: v128): v128 {
  return reciprocalOfDepth(formAt(sampler.wx, sampler.wy, sampler.w0, columns, rows));
}

/** Takes whole periods from a coordinate, which leaves it about within 0..side if it repeats and ±side if it reflects. */
export function withinPeriod(coordinate: v128, side: i32, tiling: Tiling): v128 {
  if (tiling < Tiling.Repeat) return coordinate;
  const period = f32x4.splat(tiling == Tiling.Repeat ? <f32>side : 2 * <f32>side);
  const periods = f32x4.mul(coordinate, f32x4.div(f32x4.splat(1), period));
  return f32x4.sub(
    coordinate,
    f32x4.mul(period, tiling == Tiling.Repeat ? f32x4.floor(periods) : f32x4.nearest(periods)),
  );
}

/** The pixels that stand for indices near that range. Whatever the indices, they are inside the image. */
export function tiled(index: v128, side: i32, tiling: Tiling): v128 {
  const last = i32x4.splat(side - 1);
  if (tiling == Tiling.Repeat) {
    const period = i32x4.splat(side);
    index = i32x4.add(index, v128.and(period, i32x4.shr_s(index, 31)));
    index = i32x4.sub(index, v128.and(period, i32x4.gt_s(index, last)));
  } else if (tiling == Tiling.Reflect) {
    index = v128.xor(index, i32x4.shr_s(index, 31));
    index = i32x4.min_s(index, i32x4.sub(i32x4.splat(2 * side - 1), index));
  }
  return clampInts(index, zeros(), last);
}

/** All ones where the fill colour stands in for the pixel. */
export function isFilled(index: v128, side: i32, tiling: Tiling): v128 {
  return tiling == Tiling.Fill ? i32x4.ge_u(index, i32x4.splat(side)) : zeros();
}

export function rowAddresses(pixels: usize, stride: u32, rows: v128): v128 {
  return i32x4.add(i32x4.splat(<i32>pixels), i32x4.mul(rows, i32x4.splat(stride)));
}

export function texelAddresses(rows: v128, columns: v128): v128 {
  return i32x4.add(rows, i32x4.shl(columns, 2));
}

export function loadFour(a: usize, b: usize, c: usize, d: usize): v128 {
  return v128.load32_lane(d, v128.load32_lane(c, v128.load32_lane(b, v128.load32_zero(a), 1), 2), 3);
}

/** The words at four addresses. */
export function gather(addresses: v128): v128 {
  const low = i64x2.extract_lane(addresses, 0);
  const high = i64x2.extract_lane(addresses, 1);
  return loadFour(<usize>low, <usize>(low >>> 32), <usize>high, <usize>(high >>> 32));
}

/** The weight of pixel `tap` of four, in Mitchell and Netravali's cubic with B = C = 1/3. */
export function cubicWeight(fraction: v128, tap: i32): v128 {
  const near = tap < 2 ? f32x4.sub(f32x4.splat(1), fraction) : fraction;
  const square = f32x4.mul(near, near);
  if (tap == 0 || tap == 3) return f32x4.mul(square, addProduct(f32x4.splat(-6 / 18.0), near, f32x4.splat(7 / 18.0)));
  const low = addProduct(f32x4.splat(1 / 18.0), near, f32x4.splat(9 / 18.0));
  return addProduct(low, square, addProduct(f32x4.splat(27 / 18.0), near, f32x4.splat(-21 / 18.0)));
}
