// Four pixels of an image as premultiplied bytes, with any filter and any tiling. The other samplers are its shortcuts.
import { CUBIC_WEIGHTS } from '../../../shared/global-tables';
import { Tiling } from '../../../shared/modes';
import { Filter, Mapping } from '../../../shared/pixels';
import { Sampler } from '../../layouts/shading';
import { clampToAlpha, premultiplied, spreadByte } from '../../pixels/alpha';
import { ones } from '../../pixels/channels';
import { addProduct, allSet, zeros } from '../../vectors';
import { formAt, gather, isFilled, overDepth, rowAddresses, texelAddresses, tiled, withinPeriod } from '../texels';
import { cubic, flipSigns, interpolate } from './interpolation';

/** An image coordinate as 24.8 fixed point, whose whole part is the filter's first pixel. */
function firstTap(coordinate: v128, filter: Filter): v128 {
  const steps = addProduct(f32x4.splat(-128 * <f32>(filter - 1)), coordinate, f32x4.splat(256));
  return i32x4.trunc_sat_f32x4_s(filter == Filter.Nearest ? f32x4.floor(steps) : f32x4.nearest(steps));
}

function indexOf(fixed: v128, tap: i32): v128 {
  return i32x4.add(i32x4.shr_s(fixed, 8), i32x4.splat(tap));
}

/** A word for each lane: the cubic's four weights, or else the fraction in its low byte. */
function weightsAt(fixed: v128, filter: Filter): v128 {
  if (filter != Filter.Bicubic) return fixed;
  return gather(texelAddresses(i32x4.splat(CUBIC_WEIGHTS), v128.and(fixed, i32x4.splat(255))));
}

/** Filters the last of four values, as many as it takes. */
function filtered(a: v128, b: v128, c: v128, d: v128, weights: v128, filter: Filter, second: bool): v128 {
  if (filter == Filter.Nearest) return d;
  if (filter == Filter.Bilinear) return interpolate(c, d, spreadByte(weights, 0), second);
  return cubic(
    a,
    b,
    c,
    d,
    spreadByte(weights, 0),
    spreadByte(weights, 1),
    spreadByte(weights, 2),
    spreadByte(weights, 3),
  );
}

/** A tiled index, with its top bit set where the fill colour stands in. The bit drops out of an address. */
function marked(index: v128, side: i32, tiling: Tiling): v128 {
  return v128.or(tiled(index, side, tiling), i32x4.shl(isFilled(index, side, tiling), 31));
}

function texelsAt(
  starts: v128,
  rows: v128,
  columns: v128,
  fill: v128,
  fills: bool,
  straight: bool,
  filter: Filter,
): v128 {
  let texels = premultiplied(gather(texelAddresses(starts, columns)), straight);
  if (fills) texels = v128.bitselect(fill, texels, i32x4.shr_s(v128.or(rows, columns), 31));
  return filter == Filter.Bicubic ? flipSigns(texels) : texels;
}

function sampleWith(sampler: Sampler, u: v128, v: v128, filter: Filter): v128 {
  const tiling: Tiling = sampler.tiling;
  const width: i32 = sampler.width;
  const height: i32 = sampler.height;
  const straight = sampler.straight;
  const fill = i32x4.splat(sampler.fill);
  const fills = tiling == Tiling.Fill;
  const x = firstTap(withinPeriod(u, width, tiling), filter);
  const y = firstTap(withinPeriod(v, height, tiling), filter);
  const last = filter - 1;
  if (
    fills &&
    allSet(v128.or(isFilled(indexOf(x, last), width + last, tiling), isFilled(indexOf(y, last), height + last, tiling)))
  )
    return fill;

  const across = weightsAt(x, filter);
  const column0 = filter == Filter.Bicubic ? marked(indexOf(x, 0), width, tiling) : zeros();
  const column1 = filter == Filter.Bicubic ? marked(indexOf(x, 1), width, tiling) : zeros();
  const column2 = filter != Filter.Nearest ? marked(indexOf(x, last - 1), width, tiling) : zeros();
  const column3 = marked(indexOf(x, last), width, tiling);
  let row0 = zeros();
  let row1 = zeros();
  let row2 = zeros();
  let row3 = zeros();
  for (let tap = 0; tap <= last; tap++) {
    const rows = marked(indexOf(y, tap), height, tiling);
    const starts = rowAddresses(sampler.pixels, sampler.stride, rows);
    row0 = row1;
    row1 = row2;
    row2 = row3;
    row3 = filtered(
      filter == Filter.Bicubic ? texelsAt(starts, rows, column0, fill, fills, straight, filter) : zeros(),
      filter == Filter.Bicubic ? texelsAt(starts, rows, column1, fill, fills, straight, filter) : zeros(),
      filter != Filter.Nearest ? texelsAt(starts, rows, column2, fill, fills, straight, filter) : zeros(),
      texelsAt(starts, rows, column3, fill, fills, straight, filter),
      across,
      filter,
      false,
    );
  }
  const result = filtered(row0, row1, row2, row3, weightsAt(y, filter), filter, true);
  return filter == Filter.Bicubic ? clampToAlpha(flipSigns(result)) : result;
}

/** @outOfLine */
export function sampleQuad(sampler: Sampler, column: u32, rows: v128): v128 {
  const columns = f32x4.splat(<f32>column);
  const overW = sampler.mapping == Mapping.Projective ? overDepth(sampler, columns, rows) : ones();
  const u = f32x4.mul(formAt(sampler.ux, sampler.uy, sampler.u0, columns, rows), overW);
  const v = f32x4.mul(formAt(sampler.vx, sampler.vy, sampler.v0, columns, rows), overW);
  if (sampler.filter == Filter.Nearest) return sampleWith(sampler, u, v, Filter.Nearest);
  return sampler.filter == Filter.Bilinear
    ? sampleWith(sampler, u, v, Filter.Bilinear)
    : sampleWith(sampler, u, v, Filter.Bicubic);
}
