// Images and patterns as premultiplied bytes, written in the order of a tile's columns.
import { Tiling } from '../../../shared/modes';
import { Filter, Mapping } from '../../../shared/pixels';
import { COLUMN_BYTES } from '../../../shared/tiles';
import { Sampler } from '../../layouts/shading';
import { premultiply } from '../../pixels/alpha';
import { ones } from '../../pixels/channels';
import { addProduct, evenLanes, oddLanes, VECTOR } from '../../vectors';
import {
  formAt,
  gather,
  isFilled,
  overDepth,
  rowAddresses,
  rowsFrom,
  texelAddresses,
  tiled,
  withinPeriod,
} from '../texels';
import { fixedPoint, fractionBytes, interpolate, wholeOf } from './interpolation';

export function premultiplied(texels: v128, straight: bool): v128 {
  return straight ? premultiply(texels) : texels;
}

/**
 * Any four pixels, inside the image or near it.
 * @outOfLine
 */
function tiledTexels(sampler: Sampler, columns: v128, rows: v128): v128 {
  const tiling: Tiling = sampler.tiling;
  const width: i32 = sampler.width;
  const height: i32 = sampler.height;
  const starts = rowAddresses(sampler.pixels, sampler.stride, tiled(rows, height, tiling));
  const texels = premultiplied(gather(texelAddresses(starts, tiled(columns, width, tiling))), sampler.straight);
  const outside = v128.or(isFilled(columns, width, tiling), isFilled(rows, height, tiling));
  return v128.bitselect(i32x4.splat(sampler.fill), texels, outside);
}

function anyBeyond(columns: v128, rows: v128, columnLimit: i32, rowLimit: i32): bool {
  return v128.any_true(v128.or(i32x4.ge_u(columns, i32x4.splat(columnLimit)), i32x4.ge_u(rows, i32x4.splat(rowLimit))));
}

function twoPairs(addresses: u64, offset: usize): v128 {
  return v128.load64_lane(<usize>(addresses >>> 32) + offset, v128.load64_zero(<usize>addresses + offset), 1);
}

/** Between the pixels at four addresses and their right-hand neighbours. */
function betweenPairs(addresses: v128, offset: usize, across: v128, straight: bool): v128 {
  const low = twoPairs(i64x2.extract_lane(addresses, 0), offset);
  const high = twoPairs(i64x2.extract_lane(addresses, 1), offset);
  return interpolate(
    premultiplied(evenLanes(low, high), straight),
    premultiplied(oddLanes(low, high), straight),
    across,
  );
}

/** @outOfLine */
function bilinearAtEdge(sampler: Sampler, x: v128, y: v128): v128 {
  const left = wholeOf(x);
  const right = i32x4.add(left, i32x4.splat(1));
  const bottom = wholeOf(y);
  const top = i32x4.add(bottom, i32x4.splat(1));
  const lower = interpolate(tiledTexels(sampler, left, bottom), tiledTexels(sampler, right, bottom), fractionBytes(x));
  const upper = interpolate(tiledTexels(sampler, left, top), tiledTexels(sampler, right, top), fractionBytes(x));
  return interpolate(lower, upper, fractionBytes(y));
}

/** Samples four rows of `count` columns. */
function sampleRows(
  out: usize,
  count: u32,
  sampler: Sampler,
  column: u32,
  rows: v128,
  filter: Filter,
  projective: bool,
): void {
  const tiling: Tiling = sampler.tiling;
  const width: i32 = sampler.width;
  const height: i32 = sampler.height;
  const pixels = sampler.pixels;
  const stride = sampler.stride;
  const straight = sampler.straight;
  const ux = f32x4.splat(sampler.ux);
  const vx = f32x4.splat(sampler.vx);
  const u0 = formAt(0, sampler.uy, sampler.u0, rows, rows);
  const v0 = formAt(0, sampler.vy, sampler.v0, rows, rows);
  const end = out + count * COLUMN_BYTES;
  let columns = f32x4.splat(<f32>column);
  do {
    let u = addProduct(u0, ux, columns);
    let v = addProduct(v0, vx, columns);
    if (projective) {
      const overW = overDepth(sampler, columns, rows);
      u = f32x4.mul(u, overW);
      v = f32x4.mul(v, overW);
    } else if (tiling >= Tiling.Repeat) {
      // A mirror image has the same pixels, which are then all on the quick path.
      const mirrors = filter == Filter.Bilinear && tiling == Tiling.Reflect;
      u = withinPeriod(u, width, tiling);
      v = withinPeriod(v, height, tiling);
      if (mirrors) u = f32x4.abs(u);
      if (mirrors) v = f32x4.abs(v);
    }

    if (filter == Filter.Nearest) {
      const x = i32x4.trunc_sat_f32x4_s(f32x4.floor(u));
      const y = i32x4.trunc_sat_f32x4_s(f32x4.floor(v));
      if (anyBeyond(x, y, width, height)) v128.store(out, tiledTexels(sampler, x, y));
      else v128.store(out, premultiplied(gather(texelAddresses(rowAddresses(pixels, stride, y), x)), straight));
    } else {
      const x = fixedPoint(u);
      const y = fixedPoint(v);
      if (anyBeyond(wholeOf(x), wholeOf(y), width - 1, height - 1)) {
        v128.store(out, bilinearAtEdge(sampler, x, y));
      } else {
        const addresses = texelAddresses(rowAddresses(pixels, stride, wholeOf(y)), wholeOf(x));
        const across = fractionBytes(x);
        const lower = betweenPairs(addresses, 0, across, straight);
        v128.store(out, interpolate(lower, betweenPairs(addresses, stride, across, straight), fractionBytes(y)));
      }
    }
    columns = f32x4.add(columns, ones());
  } while ((out += COLUMN_BYTES) < end);
}

/** @outOfLine */
export function sampleBytes(out: usize, count: u32, sampler: Sampler, column: u32, row: u32): void {
  const projective = <Mapping>sampler.mapping == Mapping.Projective;
  for (let half: u32 = 0; half < 2; half++, out += VECTOR) {
    const rows = rowsFrom(row + 4 * half);
    if (<Filter>sampler.filter == Filter.Nearest)
      sampleRows(out, count, sampler, column, rows, Filter.Nearest, projective);
    else if (projective) sampleRows(out, count, sampler, column, rows, Filter.Bilinear, true);
    else sampleRows(out, count, sampler, column, rows, Filter.Bilinear, false);
  }
}
