// The host's side of placing. There is one region and two placements for the whole process.
import type { Box } from '../../geometry/box.js';
import { Matrix } from '../../geometry/matrix.js';
import { strokeReach, type StrokeStyle } from '../../geometry/stroke-style.js';
import { processMemory } from '../../gpgpu-sim/memory.js';
import { STRIP_ROWS } from '../../kernels/shared/tiles.js';
import type { DrawState } from '../draw-state.js';
import { PlacementRecord } from '../generated/layouts.js';
import { recorder } from '../recorder.js';
import type { Surface } from '../renderer.js';
import type { Shape } from '../shapes/shape.js';
import { Zone } from '../shared/zones.js';
import { onDevice } from '../surface.js';

/** By the numbers that WebAssembly returns. */
const ZONES = [Zone.Outside, Zone.Near, Zone.Far];

export const IDENTITY = new Matrix();

/** Where on a surface one draw lands. */
export class Placement extends PlacementRecord {
  zone = Zone.Outside;
  /** From the draw's shape to the surface. */
  matrix = IDENTITY;
  private readonly calls = recorder();
  private readonly extent = this.calls.EXTENT.value;

  constructor(
    address: number,
    private readonly region: Region,
  ) {
    super(processMemory(), address);
  }

  get width(): number {
    return this.right + this.minusLeft;
  }

  get firstStrip(): number {
    return (-this.minusBottom / STRIP_ROWS) | 0;
  }

  get lastStrip(): number {
    return ((this.top - 1) / STRIP_ROWS) | 0;
  }

  /** Places the fill or the stroke of what lies in the box. */
  place(state: DrawState, matrix: Matrix, box: Box, stroke?: StrokeStyle): Zone {
    if (matrix.isSingular || box.minX > box.maxX) return (this.zone = Zone.Outside);
    const { sx, shy, shx, sy, tx, ty } = (this.matrix = matrix);
    const { calls, address, extent, region } = this;
    if (state.surface !== region.surface) region.moveTo(state.surface);
    calls.setExtent(extent, box.minX, box.minY, box.maxX, box.maxY, stroke === undefined ? 0 : strokeReach(stroke));
    return (this.zone = ZONES[calls.place(address, extent, sx, shy, shx, sy, tx, ty, state.tolerance)]);
  }

  /**
   * At most how many binned edges the shape makes here. Edges are binned in every strip of their work item, so the window
   * must be the whole draw's, and not what clipping leaves of it.
   */
  binnedEdgesOf(shape: Shape): number {
    const { shy, sy } = this.matrix;
    const byTravel = shape.binnedEdgesOver(Math.abs(shy) * shape.travelX + Math.abs(sy) * shape.travelY);
    const byHeight = shape.edgeCount * (this.lastStrip - this.firstStrip + 2);
    // An overflow may have made a NaN.
    return byTravel < byHeight ? byTravel : byHeight;
  }
}

/** What draws are placed in: the region of the latest surface to have had one, in any context. */
export class Region {
  surface: Surface | undefined = undefined;
  readonly draw = new Placement(recorder().PLACEMENT.value, this);
  /** For the rectangles that are drawn into a mask while a draw is in hand. */
  readonly aside = new Placement(recorder().SECOND_PLACEMENT.value, this);

  moveTo(surface: Surface): void {
    const { left, right, firstStrip, strips, guardBand } = onDevice((this.surface = surface));
    recorder().setRegion(left, firstStrip * STRIP_ROWS, right, (firstStrip + strips) * STRIP_ROWS, guardBand);
  }
}

let region: Region | undefined;

export function processRegion(): Region {
  return (region ??= new Region());
}
