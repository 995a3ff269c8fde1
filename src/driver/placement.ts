import { Box } from '../geometry/box.js';
import { MAX_FLOAT } from '../geometry/float32.js';
import { Matrix } from '../geometry/matrix.js';
import { strokeReach, type StrokeStyle } from '../geometry/stroke-style.js';
import { DrawFlags, STRIP_ROWS } from '../kernels/shared/tiles.js';
import type { DrawState } from './draw-state.js';
import { type DeviceSurface, onDevice } from './surface.js';

/** Edges are worked out in floats, and the tables may move them, so bounds get this many pixels to spare. */
const MARGIN = 0.25;
/** A draw that is wider than this many pixels is likely to have columns without edges. */
const WIDE_PIXELS = 32;
const STRIPS_PER_ROW = 1 / STRIP_ROWS;

/** The kernels transform in floats, which is precise enough while no term of the sum is larger than this. */
export function guardBand({ width, height }: DeviceSurface): number {
  return 8192 + 2 * Math.max(width, height);
}

/** Where on a surface one draw lands. */
export class Placement {
  matrix = new Matrix();
  /** In surface space. Nothing outside them is covered. */
  readonly bounds = new Box();
  firstStrip = 0;
  lastStrip = 0;
  /** `DrawFlags.Wide`, or none. */
  flags = 0;
  /** Whether the kernels can transform it. If not, the host must, and clip it. */
  withinGuardBand = true;
  // How far the bounds grow, before the transform and after it. V8 would box these on the heap to pass them.
  private reach = 0;
  private margin = 0;

  /** False if nothing within `bounds` is in the surface's region. */
  place(surface: DeviceSurface, matrix: Matrix, bounds: Box): boolean {
    this.reach = 0;
    this.margin = MARGIN;
    return this.locate(surface, matrix, bounds);
  }

  /** As `place`, for the fill or the stroke of a path with those bounds. */
  placePath(state: DrawState, bounds: Box, stroke: StrokeStyle | undefined): boolean {
    this.reach = stroke === undefined ? 0 : strokeReach(stroke);
    this.margin = MARGIN + state.tolerance;
    return this.locate(onDevice(state.surface), state.pathToSurface, bounds);
  }

  private locate(surface: DeviceSurface, matrix: Matrix, bounds: Box): boolean {
    const { reach, margin } = this;
    const { sx, shy, shx, sy, tx, ty } = matrix;
    const x = (bounds.minX + bounds.maxX) / 2;
    const y = (bounds.minY + bounds.maxY) / 2;
    const halfWidth = bounds.maxX - x + reach;
    const halfHeight = bounds.maxY - y + reach;
    const spreadX = Math.abs(sx) * halfWidth + Math.abs(shx) * halfHeight + margin;
    const spreadY = Math.abs(shy) * halfWidth + Math.abs(sy) * halfHeight + margin;
    const largestX = Math.abs(sx * x) + Math.abs(shx * y) + Math.abs(tx) + spreadX;
    const largestY = Math.abs(shy * x) + Math.abs(sy * y) + Math.abs(ty) + spreadY;
    const centreX = sx * x + shx * y + tx;
    const centreY = shy * x + sy * y + ty;
    const guard = guardBand(surface);
    const isNear = largestX <= guard && largestY <= guard;
    // Even doubles lose whole pixels when the numbers are huge.
    const doubt = isNear ? 0 : (largestX + largestY) * 2 ** -48;
    const minY = centreY - (spreadY + doubt);
    const maxY = centreY + (spreadY + doubt);
    const minX = centreX - (spreadX + doubt);
    const maxX = centreX + (spreadX + doubt);
    const bottom = minY * STRIPS_PER_ROW;
    const top = maxY * STRIPS_PER_ROW;
    const endStrip = surface.firstStrip + surface.strips;
    // Empty bounds make NaNs, which fail every test.
    const meetsColumns = maxX > surface.left && minX < surface.right;
    if (!(meetsColumns && top > surface.firstStrip && bottom < endStrip)) return false;

    this.bounds.set(minX, minY, maxX, maxY);
    this.matrix = matrix;
    this.firstStrip = bottom > surface.firstStrip ? bottom | 0 : surface.firstStrip;
    this.lastStrip = top < endStrip ? top | 0 : endStrip - 1;
    this.flags = spreadX > WIDE_PIXELS / 2 ? DrawFlags.Wide : 0;
    // A path's scale, its relative segments or its stroke can take it past the largest float.
    const fitsFloats = Math.abs(x) + halfWidth + Math.abs(y) + halfHeight <= MAX_FLOAT;
    this.withinGuardBand = isNear && fitsFloats;
    return true;
  }
}
