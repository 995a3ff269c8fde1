// A gradient in paint space, once that has been located, in; out, what the kernels shade it by.
import {
  along,
  cross,
  lengthOf,
  plus,
  point,
  Point,
  pointAt,
  storeFloats,
  times,
  xOf,
  yOf,
} from '../../geometry/assembly/points';
import { Gradient } from '../../kernels/device/layouts/shading';
import { RampShader } from '../../kernels/device/layouts/tile';
import { addressOf } from '../../kernels/device/records';
import { DrawFlags, Pipeline } from '../../kernels/shared/tiles';
import { LONGEST_RAMP, NO_RAMP, RampKey } from '../shared/ramps';
import { Tally } from './layouts/records';
import { GradientRecord } from './layouts/gradients';
import { atFirstPixel, locatePaint, perColumn, perRow, slopeOnSurface } from './paint-space';
import { latestDraw } from './record';

const SHORTEST_RAMP: f64 = 16;
/** However small a gradient is drawn, one that is steep enough gets this many entries. */
const ALWAYS_ALLOWED: f64 = 256;
/** The steepest slope of the conversion to linear light. */
const LINEAR_GAIN: f64 = 2.3;

/** The slope of the form t in paint space. `uOf` and `vOf` give those of the other two. */
function tOf(gradient: GradientRecord): Point {
  return pointAt(addressOf(gradient), 0);
}

function uOf(gradient: GradientRecord): Point {
  return pointAt(addressOf(gradient), 1);
}

function vOf(gradient: GradientRecord): Point {
  return pointAt(addressOf(gradient), 2);
}

/** The most pixels that the function takes to rise by 1. */
function pixelsOf(gradient: GradientRecord): f64 {
  if (gradient.length == 0) return 0;
  if (!gradient.radial) return 1 / lengthOf(slopeOnSurface(tOf(gradient)));
  const squares = plus(f64x2.mul(perColumn(), perColumn()), f64x2.mul(perRow(), perRow()));
  return (gradient.length * sqrt(max(xOf(squares), yOf(squares)))) / abs(cross(perColumn(), perRow()));
}

/** Of a ramp that is right to half a level, or else to a quarter of a pixel. */
function entriesNeeded(gradient: GradientRecord, kind: u32): f64 {
  const smooth = <f64>gradient.smoothEntries * (kind & RampKey.Linear ? LINEAR_GAIN : 1);
  if (smooth <= ALWAYS_ALLOWED) return max(smooth, SHORTEST_RAMP);
  return min(smooth, max(ALWAYS_ALLOWED, 2 * pixelsOf(gradient)));
}

/** Turns the axes so that v does not change along a row. */
function writeRadialPart(shader: RampShader, gradient: GradientRecord, lastIndex: f64): void {
  const u = slopeOnSurface(uOf(gradient));
  const v = slopeOnSurface(vOf(gradient));
  const alongRow = point(xOf(u), xOf(v));
  const step = lengthOf(alongRow);
  const turn = step > 0 ? times(alongRow, lastIndex / step) : point(lastIndex, 0);
  // Each of these is a rise in a row, and a value at the first pixel.
  const restOfU = point(yOf(u), atFirstPixel(uOf(gradient), gradient.u0));
  const restOfV = point(yOf(v), atFirstPixel(vOf(gradient), gradient.v0));
  shader.ux = <f32>(lastIndex * step);
  storeFloats(addressOf(shader) + offsetof<RampShader>('uy'), along(times(restOfU, xOf(turn)), restOfV, yOf(turn)));
  storeFloats(addressOf(shader) + offsetof<RampShader>('vy'), along(times(restOfV, xOf(turn)), restOfU, -yOf(turn)));
}

/**
 * Takes the arguments of `locatePaint` first. Gives the latest draw that shader, unless the paint has no place, and returns 0.
 * But if the gradient needs another ramp than its last, returns that one's key; or `NO_RAMP` if none will do. `kind` is a
 * key without its entries.
 */
export function shadeByRamp(
  sx: f64,
  shy: f64,
  shx: f64,
  sy: f64,
  tx: f64,
  ty: f64,
  paintSx: f64,
  paintShy: f64,
  paintShx: f64,
  paintSy: f64,
  paintTx: f64,
  paintTy: f64,
  tally: Tally,
  shader: RampShader,
  gradient: GradientRecord,
  kind: u32,
  spread: u32,
): i32 {
  if (!locatePaint(sx, shy, shx, sy, tx, ty, paintSx, paintShy, paintShx, paintSy, paintTx, paintTy)) return 0;
  const needed = entriesNeeded(gradient, kind);
  if (gradient.cone || !(needed <= LONGEST_RAMP)) return NO_RAMP;
  const lastIndex = (<u32>-1) >> clz(<u32>ceil(needed) - 1);
  const key = (lastIndex + 1) | kind;
  if (key != gradient.rampKey) return key;

  storeFloats(addressOf(shader), times(slopeOnSurface(tOf(gradient)), lastIndex));
  shader.t0 = <f32>(atFirstPixel(tOf(gradient), gradient.t0) * lastIndex);
  if (gradient.radial) writeRadialPart(shader, gradient, lastIndex);
  shader.ramp = gradient.ramp;
  shader.lastIndex = lastIndex;
  shader.spread = spread;
  const draw = latestDraw(tally);
  draw.pipeline = <u8>(gradient.radial ? Pipeline.RadialRamp : Pipeline.LinearRamp);
  draw.opacity = 16 * <u16>gradient.leastAlpha;
  draw.shader = addressOf(shader);
  if (kind & RampKey.Straight) draw.flags |= <u8>DrawFlags.Straight;
  return 0;
}

function writeForm(at: usize, slope: Point, constant: f64): void {
  storeFloats(at, slopeOnSurface(slope));
  store<f32>(at, <f32>atFirstPixel(slope, constant), 8);
}

/** All of a gradient for the float pipeline but its colours. */
export function writeExactGradient(exact: Gradient, gradient: GradientRecord): void {
  writeForm(addressOf(exact) + offsetof<Gradient>('tx'), tOf(gradient), gradient.t0);
  writeForm(addressOf(exact) + offsetof<Gradient>('ux'), uOf(gradient), gradient.u0);
  writeForm(addressOf(exact) + offsetof<Gradient>('vx'), vOf(gradient), gradient.v0);
  exact.cone = gradient.cone;
  exact.firstRadius = gradient.firstRadius;
  exact.growth = gradient.growth;
  exact.curvature = gradient.curvature;
}
