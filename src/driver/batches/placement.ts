import { Box } from '../../geometry/box.js';
import { MAX_FLOAT } from '../../geometry/float32.js';
import { Matrix } from '../../geometry/matrix.js';
import { strokeReach, type StrokeStyle } from '../../geometry/stroke-style.js';
import { DrawFlags, STRIP_ROWS } from '../../kernels/shared/tiles.js';
import type { DrawState } from '../draw-state.js';
import type { Shape } from '../shapes/shape.js';
import { onDevice } from '../surface.js';

/** Edges are worked out in floats, and the tables may move them, so bounds get this many pixels to spare. */
const MARGIN = 0.25;
/** A draw that is wider than this many pixels is likely to have columns without edges. */
const WIDE_PIXELS = 32;
const STRIPS_PER_ROW = 1 / STRIP_ROWS;

/** Where a draw is. V8 tests a small number in a quarter of the instructions that it takes over a boolean. */
export const enum Zone {
  /** Nothing of it is in the surface's region. */
  Outside,
  /** The kernels can transform it. */
  Near,
  /** It leaves the guard band, so the host must transform it, and clip it. */
  Far,
}

/** Where on a surface one draw lands. */
export class Placement {
  zone = Zone.Outside;
  matrix = new Matrix();
  /** In surface space. Nothing outside them is covered. */
  readonly bounds = new Box();
  firstStrip = 0;
  lastStrip = 0;
  /** `DrawFlags.Wide`, or none. */
  flags = 0;
  /** After `measure`: at most how many binned edges the draw makes, one for each strip that each edge touches. */
  binnedEdges = 0;

  /** Places the fill or the stroke of whatever lies within `bounds`, as flattened for `state`. */
  place(state: DrawState, matrix: Matrix, bounds: Box, stroke: StrokeStyle | undefined): Zone {
    const surface = onDevice(state.surface);
    const { sx, shy, shx, sy, tx, ty } = matrix;
    const reach = stroke === undefined ? 0 : strokeReach(stroke);
    const margin = MARGIN + state.tolerance;
    const x = (bounds.minX + bounds.maxX) / 2;
    const y = (bounds.minY + bounds.maxY) / 2;
    const halfWidth = bounds.maxX - x + reach;
    const halfHeight = bounds.maxY - y + reach;
    const centreX = sx * x + shx * y + tx;
    const centreY = shy * x + sy * y + ty;
    let spreadX = Math.abs(sx) * halfWidth + Math.abs(shx) * halfHeight + margin;
    let spreadY = Math.abs(shy) * halfWidth + Math.abs(sy) * halfHeight + margin;
    const largestX = Math.abs(sx * x) + Math.abs(shx * y) + Math.abs(tx) + spreadX;
    const largestY = Math.abs(shy * x) + Math.abs(sy * y) + Math.abs(ty) + spreadY;
    // A path's scale, its relative segments or its stroke can take it past the largest float.
    const largestPoint = Math.abs(x) + halfWidth + Math.abs(y) + halfHeight;
    let zone = Zone.Near;
    if (!(largestX <= surface.guardBand && largestY <= surface.guardBand && largestPoint <= MAX_FLOAT)) {
      zone = Zone.Far;
      // Even doubles lose whole pixels when the numbers are huge.
      spreadX += (largestX + largestY) * 2 ** -48;
      spreadY += (largestX + largestY) * 2 ** -48;
    }

    const box = this.bounds;
    const bottom = (box.minY = centreY - spreadY) * STRIPS_PER_ROW;
    const top = (box.maxY = centreY + spreadY) * STRIPS_PER_ROW;
    const left = (box.minX = centreX - spreadX);
    const right = (box.maxX = centreX + spreadX);
    const { firstStrip } = surface;
    const endStrip = firstStrip + surface.strips;
    // Empty bounds make NaNs, which fail every test. A singular matrix leaves nothing to cover.
    if (!(right > surface.left && left < surface.right && top > firstStrip && bottom < endStrip)) return Zone.Outside;
    if (sx * sy === shx * shy) return Zone.Outside;

    this.matrix = matrix;
    this.firstStrip = bottom > firstStrip ? bottom | 0 : firstStrip;
    this.lastStrip = top < endStrip ? top | 0 : endStrip - 1;
    this.flags = spreadX > WIDE_PIXELS / 2 ? DrawFlags.Wide : 0;
    return (this.zone = zone);
  }

  measure({ edgeCount, travelX, travelY }: Shape): void {
    const rowsTravelled = Math.abs(this.matrix.shy) * travelX + Math.abs(this.matrix.sy) * travelY;
    const byTravel = 2 * edgeCount + rowsTravelled * (1.01 * STRIPS_PER_ROW) + 1;
    const byHeight = edgeCount * (this.lastStrip - this.firstStrip + 1);
    this.binnedEdges = byTravel < byHeight ? byTravel : byHeight;
  }
}
