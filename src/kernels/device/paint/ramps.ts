// Gradients by integer source-over: each pixel's colour is looked up in a ramp that the driver has cached.
// An index takes long to arrive, so those of a run of columns are found first. They follow the shader in the LMB.
import { Spread } from '../../shared/modes';
import { COLUMN_BYTES, DrawFlags, OPAQUE, Pipeline, STRIP_ROWS } from '../../shared/tiles';
import { Draw, RampShader, Tile } from '../layouts/tile';
import { bytesOf, loadRecord } from '../records';
import { addProduct, VECTOR, zipLow } from '../vectors';
import { isFull, lowerWeights, scaleBytes, upperWeights } from './blend';
import { sourceOver } from './bytes/blend-modes';
import { overStraight } from './bytes/straight';
import { columnAt, roundColumns } from './colour-blocks';

/** How much work it takes to lay a colour on a pixel. They give the same result where they apply. */
enum Mixing {
  /** The ramp is opaque, and every sample is inside. */
  Replace,
  /** Every sample is inside. */
  ByAlpha,
  ByCoverage,
  /** Neither the ramp nor the surface is premultiplied. */
  Straight,
}

/** A linear form in four rows of column 0. Nothing is accumulated, so no value depends on where a span starts. */
function formAtRows(perRow: f32, constant: f32, rows: v128): v128 {
  return addProduct(f32x4.splat(constant), f32x4.splat(perRow), rows);
}

function gradientOf(radial: bool, t: v128, u: v128, vSquared: v128): v128 {
  return radial ? f32x4.add(t, f32x4.sqrt(addProduct(vSquared, u, u))) : t;
}

/** Repeating takes the rest after whole periods; reflecting, the distance to the nearest whole double period. */
function wrap(shader: RampShader, position: v128): v128 {
  const reflects: f32 = shader.spread == Spread.Reflect ? 1 : 0;
  const period = f32x4.splat(<f32>shader.lastIndex * (1 + reflects));
  const periods = f32x4.floor(f32x4.add(f32x4.div(position, period), f32x4.splat(0.5 * reflects)));
  return f32x4.add(f32x4.abs(f32x4.sub(position, f32x4.mul(periods, period))), f32x4.splat(0.5));
}

function colourAt(ramp: usize, index: u64): v128 {
  return v128.load32_zero(ramp + 4 * <usize>(index & 0xffff));
}

/** The colours of four 16-bit indices. */
function lookUp(ramp: usize, indices: u64): v128 {
  const evenRows = zipLow(colourAt(ramp, indices), colourAt(ramp, indices >> 32));
  return zipLow(evenRows, zipLow(colourAt(ramp, indices >> 16), colourAt(ramp, indices >> 48)));
}

function paintPixels(at: usize, colours: v128, weights: v128, mixing: Mixing): void {
  if (mixing == Mixing.Replace) v128.store(at, colours);
  else if (mixing == Mixing.Straight) v128.store(at, overStraight(colours, weights, v128.load(at)));
  else v128.store(at, sourceOver(mixing == Mixing.ByAlpha ? colours : scaleBytes(colours, weights), v128.load(at)));
}

/** Writes a vector of 16-bit indices for each column, from column `from` on. */
function findIndices(
  shader: RampShader,
  strip: u32,
  from: u32,
  out: usize,
  end: usize,
  radial: bool,
  wraps: bool,
): void {
  const lowerRows = f32x4.convert_i32x4_s(i32x4.add(i32x4.splat(strip * STRIP_ROWS), i32x4(0, 1, 2, 3)));
  const upperRows = f32x4.add(lowerRows, f32x4.splat(4));
  // The half makes truncation round. Wrapping adds its own.
  const t0 = wraps ? shader.t0 : shader.t0 + 0.5;
  const lowerT = formAtRows(shader.ty, t0, lowerRows);
  const upperT = formAtRows(shader.ty, t0, upperRows);
  const lowerU = formAtRows(shader.uy, shader.u0, lowerRows);
  const upperU = formAtRows(shader.uy, shader.u0, upperRows);
  const lowerV = formAtRows(shader.vy, shader.v0, lowerRows);
  const upperV = formAtRows(shader.vy, shader.v0, upperRows);
  const tx = f32x4.splat(shader.tx);
  const ux = f32x4.splat(shader.ux);
  const lastIndex = i16x8.splat(<i16>shader.lastIndex);
  let x = f32x4.splat(<f32>(<i32>from));
  do {
    let lower = gradientOf(radial, addProduct(lowerT, tx, x), addProduct(lowerU, ux, x), f32x4.mul(lowerV, lowerV));
    let upper = gradientOf(radial, addProduct(upperT, tx, x), addProduct(upperU, ux, x), f32x4.mul(upperV, upperV));
    if (wraps) lower = wrap(shader, lower);
    if (wraps) upper = wrap(shader, upper);
    const padded = i16x8.narrow_i32x4_u(i32x4.trunc_sat_f32x4_s(lower), i32x4.trunc_sat_f32x4_s(upper));
    v128.store(out, i16x8.min_u(padded, lastIndex));
    x = f32x4.add(x, f32x4.splat(1));
  } while ((out += VECTOR) < end);
}

/** @outOfLine */
function findWrappedIndices(shader: RampShader, strip: u32, from: u32, out: usize, end: usize, radial: bool): void {
  if (radial) findIndices(shader, strip, from, out, end, true, true);
  else findIndices(shader, strip, from, out, end, false, true);
}

function paintIndexed(
  at: usize,
  ramp: usize,
  indices: usize,
  end: usize,
  coverage: usize,
  stride: usize,
  mixing: Mixing,
): void {
  do {
    const weights = v128.load(coverage);
    const lowerColours = lookUp(ramp, load<u64>(indices));
    const upperColours = lookUp(ramp, load<u64>(indices + 8));
    paintPixels(at, lowerColours, lowerWeights(weights), mixing);
    paintPixels(at + VECTOR, upperColours, upperWeights(weights), mixing);
    coverage += stride;
    at += COLUMN_BYTES;
  } while ((indices += VECTOR) < end);
}

function mixingFor(draw: Draw, isCovered: bool): Mixing {
  if (isCovered && draw.opacity == OPAQUE) return Mixing.Replace;
  if (draw.flags & DrawFlags.Straight) return Mixing.Straight;
  return isCovered ? Mixing.ByAlpha : Mixing.ByCoverage;
}

/**
 * As `paintCoverage`.
 * @outOfLine
 */
export function paintRamp(tile: Tile, draw: Draw, from: u32, to: u32, stride: usize): void {
  const shader = loadRecord<RampShader>(tile.shaderBuffer, draw.shader);
  const indices = tile.shaderBuffer + bytesOf<RampShader>();
  const radial = draw.pipeline == Pipeline.RadialRamp;
  let coverage = tile.scratch;
  const mixing = mixingFor(draw, stride == 0 && isFull(v128.load(coverage)));
  let column = from;
  do {
    const count = min(to - column, tile.stageColumns);
    const end = indices + count * VECTOR;
    if (shader.spread != Spread.Pad) findWrappedIndices(shader, tile.strip, column, indices, end, radial);
    else if (radial) findIndices(shader, tile.strip, column, indices, end, true, false);
    else findIndices(shader, tile.strip, column, indices, end, false, false);

    const at = columnAt(tile, column);
    const ramp = shader.ramp;
    if (mixing == Mixing.ByCoverage) paintIndexed(at, ramp, indices, end, coverage, stride, Mixing.ByCoverage);
    else if (mixing == Mixing.ByAlpha) paintIndexed(at, ramp, indices, end, coverage, 0, Mixing.ByAlpha);
    else if (mixing == Mixing.Replace) paintIndexed(at, ramp, indices, end, coverage, 0, Mixing.Replace);
    else paintIndexed(at, ramp, indices, end, coverage, stride, Mixing.Straight);
    coverage += count * stride;
    column += count;
  } while (column < to);
  roundColumns(tile, from, to);
}
