// The host's side of placing. There is one region and two placements for the whole process.
import type { Box } from '../../geometry/box.js';
import type { Matrix } from '../../geometry/matrix.js';
import { strokeReach, type StrokeStyle } from '../../geometry/stroke-style.js';
import { processMemory } from '../../gpgpu-sim/memory.js';
import { STRIP_ROWS } from '../../kernels/shared/tiles.js';
import type { DrawState } from '../draw-state.js';
import { PlacementRecord, type Window } from '../generated/layouts.js';
import { recorder } from '../recorder.js';
import type { Surface } from '../renderer.js';
import { Zone } from '../shared/recording.js';
import { onDevice } from '../surface.js';

/** By the numbers that WebAssembly returns. */
export const ZONES = [Zone.Outside, Zone.Near, Zone.Far];

type Rows = Pick<Window, 'minusBottom' | 'top'>;

export const firstStripOf = ({ minusBottom }: Rows): number => (-minusBottom / STRIP_ROWS) | 0;
export const lastStripOf = ({ top }: Rows): number => ((top - 1) / STRIP_ROWS) | 0;

/** Where on a surface one draw lands. */
export class Placement extends PlacementRecord {
  zone = Zone.Outside;
  private readonly calls = recorder();

  constructor(
    address: number,
    private readonly region: Region,
  ) {
    super(processMemory(), address);
  }

  /** Places the fill or the stroke of what lies in the box. */
  place(state: DrawState, matrix: Matrix, box: Box, stroke?: StrokeStyle): Zone {
    if (matrix.isSingular || box.minX > box.maxX) return (this.zone = Zone.Outside);
    const { sx, shy, shx, sy, tx, ty } = matrix;
    const { calls, address, region } = this;
    const extent = address + PlacementRecord.centreOffset;
    if (state.surface !== region.surface) region.moveTo(state.surface);
    calls.setExtent(extent, box.minX, box.minY, box.maxX, box.maxY, stroke === undefined ? 0 : strokeReach(stroke));
    return (this.zone = ZONES[calls.place(address, extent, sx, shy, shx, sy, tx, ty, state.tolerance)]);
  }

  /** For a shape that the host has transformed. */
  dropMatrix(): void {
    this.calls.setMatrix(this.address, 1, 0, 0, 1, 0, 0);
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
