// Gradients by integer source-over: each pixel's colour is looked up in a ramp that the driver has cached.
import { Spread } from '../../shared/modes';
import { COLUMN_BYTES, OPAQUE, Pipeline, STRIP_ROWS } from '../../shared/tiles';
import { Draw, RampShader, Tile } from '../layouts/tile';
import { loadRecord } from '../records';
import { addProduct, clampInts, MAGIC, MAGIC_BITS, VECTOR, zipLow } from '../vectors';
import { blendPixels, coverageOf, lowerWeights, scaleBytes, upperWeights } from './blend';
import { columnAt } from './colour-blocks';
import { roundColumns } from './rgb565';

/** A linear form's values in four rows of column 0. Nothing is accumulated, so no value depends on where a span starts. */
function formAtRows(perRow: f32, constant: f32, rows: v128): v128 {
  return addProduct(f32x4.splat(constant), f32x4.splat(perRow), rows);
}

/** Repeating takes the rest after whole periods; reflecting, the distance to the nearest whole double period. */
function wrap(index: v128, period: v128, rounding: v128): v128 {
  const periods = f32x4.floor(f32x4.add(f32x4.div(index, period), rounding));
  return f32x4.abs(f32x4.sub(index, f32x4.mul(periods, period)));
}

function rampIndex(radial: bool, t: v128, u: v128, v: v128): v128 {
  return radial ? f32x4.add(t, f32x4.sqrt(addProduct(f32x4.mul(u, u), v, v))) : t;
}

/** Four colours. `ramp` and `lastIndex` both allow for MAGIC. */
function lookUp(ramp: usize, index: v128, lastIndex: v128): v128 {
  const magic = f32x4.splat(MAGIC);
  const offsets = i32x4.shl(clampInts(f32x4.add(index, magic), magic, lastIndex), 2);
  const low = i64x2.extract_lane(offsets, 0);
  const high = i64x2.extract_lane(offsets, 1);
  const rows02 = zipLow(v128.load32_zero(ramp + <u32>low), v128.load32_zero(ramp + <u32>high));
  return zipLow(rows02, zipLow(v128.load32_zero(ramp + <u32>(low >> 32)), v128.load32_zero(ramp + <u32>(high >> 32))));
}

function paintPixels(at: usize, colours: v128, coverage: v128, covers: bool): void {
  if (covers) {
    v128.store(at, colours);
  } else {
    const alphas = i8x16.swizzle(colours, i8x16(3, 3, 3, 3, 7, 7, 7, 7, 11, 11, 11, 11, 15, 15, 15, 15));
    blendPixels(at, v128.or(colours, i32x4.splat(0xff000000)), scaleBytes(alphas, coverage));
  }
}

/** Paints the lower or the upper four rows. With `covers`, the ramp is opaque and every sample is inside. */
function shadeHalf(
  tile: Tile,
  shader: RampShader,
  from: u32,
  to: u32,
  coverageStride: usize,
  half: u32,
  radial: bool,
  covers: bool,
): void {
  const rows = f32x4.add(f32x4.splat(<f32>(tile.strip * STRIP_ROWS + 4 * half)), f32x4(0, 1, 2, 3));
  const t = formAtRows(shader.ty, shader.t0, rows);
  const u = formAtRows(shader.uy, shader.u0, rows);
  const v = formAtRows(shader.vy, shader.v0, rows);
  const tx = f32x4.splat(shader.tx);
  const ux = f32x4.splat(shader.ux);
  const vx = f32x4.splat(shader.vx);
  const ramp = shader.ramp - (MAGIC_BITS << 2);
  const lastIndex = f32x4.splat(MAGIC + shader.lastIndex);
  const wraps = shader.spread != Spread.Pad;
  const reflects = <f32>(shader.spread == Spread.Reflect);
  const period = f32x4.splat(shader.lastIndex * (1 + reflects));
  const rounding = f32x4.splat(0.5 * reflects);

  let x = f32x4.splat(<f32>from);
  let coverage = tile.scratch;
  for (let at = columnAt(tile, from) + half * VECTOR, end = columnAt(tile, to); at < end; at += COLUMN_BYTES) {
    let index = rampIndex(radial, addProduct(t, tx, x), addProduct(u, ux, x), addProduct(v, vx, x));
    if (wraps) index = wrap(index, period, rounding);
    const weights = half ? upperWeights(v128.load(coverage)) : lowerWeights(v128.load(coverage));
    paintPixels(at, lookUp(ramp, index, lastIndex), weights, covers);
    x = f32x4.add(x, f32x4.splat(1));
    coverage += coverageStride;
  }
}

function shade(
  tile: Tile,
  shader: RampShader,
  from: u32,
  to: u32,
  coverageStride: usize,
  radial: bool,
  covers: bool,
): void {
  shadeHalf(tile, shader, from, to, coverageStride, 0, radial, covers);
  shadeHalf(tile, shader, from, to, coverageStride, 1, radial, covers);
}

/** @outOfLine */
export function paintRamp(tile: Tile, draw: Draw, from: u32, to: u32, coverageStride: usize): void {
  const shader = loadRecord<RampShader>(tile.shaderBuffer, draw.shader);
  const full = coverageStride == 0 && !v128.any_true(v128.xor(v128.load(tile.scratch), coverageOf(i8x16.splat(-1))));
  const covers = full && draw.opacity == OPAQUE;
  if (draw.pipeline == Pipeline.RadialRamp) {
    if (covers) shade(tile, shader, from, to, 0, true, true);
    else shade(tile, shader, from, to, coverageStride, true, false);
  } else {
    if (covers) shade(tile, shader, from, to, 0, false, true);
    else shade(tile, shader, from, to, coverageStride, false, false);
  }
  roundColumns(tile, from, to);
}
