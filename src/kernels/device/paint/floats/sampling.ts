// Images and patterns in floats: any format, filter and tiling. Interpolation is premultiplied, in the image's space.
import { Tiling } from '../../../shared/modes';
import { Filter, Mapping } from '../../../shared/pixels';
import { Sampler } from '../../layouts/shading';
import { ALPHA, BLUE, channelFloats, GREEN, ones, RED } from '../../pixels/channels';
import { levelsOf, unitsOf } from '../../pixels/levels';
import { Quad, quadAt } from '../../pixels/quad';
import { addProduct, splatLane, zeros } from '../../vectors';
import {
  cubicWeight,
  formAt,
  gather,
  isFilled,
  overDepth,
  rowAddresses,
  texelAddresses,
  tiled,
  withinPeriod,
} from '../texels';
import { columnsOf, rowsOf } from './positions';

/** The most samples along each side of a pixel's footprint. */
const MOST_SAMPLES: f32 = 32;

/** The weight of pixel `tap` of a filter, at a point `fraction` of the way between its middle two. */
function tapWeight(fraction: v128, tap: i32, filter: Filter): v128 {
  if (filter == Filter.Bicubic) return cubicWeight(fraction, tap);
  if (filter == Filter.Nearest) return ones();
  return tap == 0 ? f32x4.sub(ones(), fraction) : fraction;
}

/** Where the first tap would have to be, for the point to lie at its corner. */
function firstTapAt(coordinate: v128, side: i32, tiling: Tiling, filter: Filter): v128 {
  return f32x4.sub(withinPeriod(coordinate, side, tiling), f32x4.splat(<f32>(filter - 1) / 2));
}

function addTaps(sum: Quad, sampler: Sampler, u: v128, v: v128, share: v128, filter: Filter): void {
  const tiling: Tiling = sampler.tiling;
  const width: i32 = sampler.width;
  const height: i32 = sampler.height;
  const maxima = sampler.maxima;
  const straight = sampler.straight;
  const units = unitsOf(maxima);
  const x = firstTapAt(u, width, tiling, filter);
  const y = firstTapAt(v, height, tiling, filter);
  // Far outside the image, only the side matters. Keeping near it keeps the indices from overflowing.
  const reach = f32x4.splat(1e6);
  const left = f32x4.floor(f32x4.pmin(reach, x));
  const bottom = f32x4.floor(f32x4.pmin(reach, y));
  const across = f32x4.pmin(ones(), f32x4.sub(x, left));
  const up = f32x4.pmin(ones(), f32x4.sub(y, bottom));

  let red = zeros();
  let green = zeros();
  let blue = zeros();
  let alpha = zeros();
  let filled = zeros();
  for (let j = 0; j < filter; j++) {
    const row = i32x4.add(i32x4.trunc_sat_f32x4_s(bottom), i32x4.splat(j));
    const rows = rowAddresses(sampler.pixels, sampler.stride, tiled(row, height, tiling));
    const rowWeight = f32x4.mul(share, tapWeight(up, j, filter));
    for (let i = 0; i < filter; i++) {
      const column = i32x4.add(i32x4.trunc_sat_f32x4_s(left), i32x4.splat(i));
      const levels = levelsOf(gather(texelAddresses(rows, tiled(column, width, tiling))), maxima);
      let weight = f32x4.mul(rowWeight, tapWeight(across, i, filter));
      if (tiling == Tiling.Fill) {
        const outside = v128.or(isFilled(row, height, tiling), isFilled(column, width, tiling));
        filled = f32x4.add(filled, v128.and(weight, outside));
        weight = v128.andnot(weight, outside);
      }
      const opacity = f32x4.mul(f32x4.mul(channelFloats(levels, ALPHA), splatLane(units, ALPHA)), weight);
      if (straight) weight = opacity;
      red = addProduct(red, channelFloats(levels, RED), weight);
      green = addProduct(green, channelFloats(levels, GREEN), weight);
      blue = addProduct(blue, channelFloats(levels, BLUE), weight);
      alpha = f32x4.add(alpha, opacity);
    }
  }
  sum.set(
    addProduct(addProduct(sum.red, red, splatLane(units, RED)), filled, f32x4.splat(sampler.fillRed)),
    addProduct(addProduct(sum.green, green, splatLane(units, GREEN)), filled, f32x4.splat(sampler.fillGreen)),
    addProduct(addProduct(sum.blue, blue, splatLane(units, BLUE)), filled, f32x4.splat(sampler.fillBlue)),
    addProduct(f32x4.add(sum.alpha, alpha), filled, f32x4.splat(sampler.fillAlpha)),
  );
}

/**
 * Adds `share` of the image's colours at (u, v).
 * @outOfLine
 */
function addSample(sum: Quad, sampler: Sampler, u: v128, v: v128, share: v128): void {
  const filter: Filter = sampler.filter;
  if (filter == Filter.Nearest) addTaps(sum, sampler, u, v, share, Filter.Nearest);
  else if (filter == Filter.Bilinear) addTaps(sum, sampler, u, v, share, Filter.Bilinear);
  else addTaps(sum, sampler, u, v, share, Filter.Bicubic);
}

/** How fast a projected coordinate changes, given how fast its numerator and w do. */
function slopeOf(coordinate: v128, numerator: f32, w: f32, overW: v128): v128 {
  return f32x4.mul(addProduct(f32x4.splat(numerator), coordinate, f32x4.splat(-w)), overW);
}

/** Enough samples along one side of a footprint to be at most a pixel apart. */
function samplesAlong(du: v128, dv: v128): v128 {
  const length = f32x4.sqrt(addProduct(f32x4.mul(du, du), dv, dv));
  return f32x4.pmax(ones(), f32x4.pmin(f32x4.splat(MOST_SAMPLES), f32x4.ceil(length)));
}

/** The middle of part `index` of `count` equal parts of -1/2..1/2. */
function middleOfPart(index: v128, count: v128): v128 {
  return f32x4.sub(f32x4.div(f32x4.add(index, f32x4.splat(0.5)), count), f32x4.splat(0.5));
}

/** @outOfLine */
function addFootprint(sum: Quad, sampler: Sampler, u: v128, v: v128, overW: v128): void {
  const ux = slopeOf(u, sampler.ux, sampler.wx, overW);
  const vx = slopeOf(v, sampler.vx, sampler.wx, overW);
  const uy = slopeOf(u, sampler.uy, sampler.wy, overW);
  const vy = slopeOf(v, sampler.vy, sampler.wy, overW);
  const columns = samplesAlong(ux, vx);
  const rows = samplesAlong(uy, vy);
  const share = f32x4.div(ones(), f32x4.mul(columns, rows));
  for (let j = zeros(); v128.any_true(f32x4.lt(j, rows)); j = f32x4.add(j, ones())) {
    const y = middleOfPart(j, rows);
    for (let i = zeros(); v128.any_true(f32x4.lt(i, columns)); i = f32x4.add(i, ones())) {
      const x = middleOfPart(i, columns);
      const wanted = v128.and(f32x4.lt(i, columns), f32x4.lt(j, rows));
      const sampleU = addProduct(addProduct(u, ux, x), uy, y);
      addSample(sum, sampler, sampleU, addProduct(addProduct(v, vx, x), vy, y), v128.and(share, wanted));
    }
  }
}

/** @outOfLine */
export function sampleFloats(quads: usize, count: u32, sampler: Sampler, column: u32, lowerRows: v128): void {
  for (let i: u32 = 0; i < count; i++) {
    const x = columnsOf(column, i);
    const y = rowsOf(lowerRows, i);
    const overW = <Mapping>sampler.mapping == Mapping.Projective ? overDepth(sampler, x, y) : ones();
    const u = f32x4.mul(formAt(sampler.ux, sampler.uy, sampler.u0, x, y), overW);
    const v = f32x4.mul(formAt(sampler.vx, sampler.vy, sampler.v0, x, y), overW);
    const sum = quadAt(quads, i);
    sum.set(zeros(), zeros(), zeros(), zeros());
    if (sampler.supersamples) addFootprint(sum, sampler, u, v, overW);
    else addSample(sum, sampler, u, v, ones());
    // A cubic overshoots.
    sum.setClamped(sum.red, sum.green, sum.blue, sum.alpha);
  }
}
