// The host's side of `../assembly`, whose records all contexts share: a draw is recorded within one call.
import type { Box } from '../../geometry/box.js';
import type { Matrix } from '../../geometry/matrix.js';
import { loadHostModule } from '../../gpgpu-sim/host-module.js';
import { processMemory } from '../../gpgpu-sim/memory.js';
import { STRIP_ROWS } from '../../kernels/shared/tiles.js';
import type { DrawState } from '../draw-state.js';
import { BINARY_BASE64, type Exports } from '../generated/binary.js';
import { PlacementRecord, type Window } from '../generated/layouts.js';
import type { Surface } from '../renderer.js';
import { Zone } from '../shared/recording.js';
import { onDevice } from '../surface.js';

type Rows = Pick<Window, 'minusBottom' | 'top'>;

export const firstStripOf = ({ minusBottom }: Rows): number => (-minusBottom / STRIP_ROWS) | 0;
export const lastStripOf = ({ top }: Rows): number => ((top - 1) / STRIP_ROWS) | 0;

export class Placer {
  readonly calls = loadHostModule(BINARY_BASE64) as Exports;
  readonly draw = new Placement(this, this.calls.PLACEMENT.value);
  /** For the rectangles that are drawn into a mask while a draw is in hand. */
  readonly aside = new Placement(this, this.calls.SECOND_PLACEMENT.value);
  readonly region = this.calls.REGION.value;
  /** The one that the region describes. */
  surface: Surface | undefined = undefined;
  private readonly extent = this.calls.EXTENT.value;

  /** An extent that holds whatever lies within `reach` of the box. It lasts until the next is made. */
  around({ minX, minY, maxX, maxY }: Box, reach: number): number {
    this.calls.setExtent(this.extent, minX, minY, maxX, maxY, reach);
    return this.extent;
  }

  moveTo(surface: Surface): void {
    const { left, right, firstStrip, strips, guardBand } = onDevice((this.surface = surface));
    const bottom = firstStrip * STRIP_ROWS;
    this.calls.setRegion(this.region, left, bottom, right, bottom + strips * STRIP_ROWS, guardBand);
  }
}

/** Where on a surface one draw lands. */
export class Placement extends PlacementRecord {
  zone = Zone.Outside;

  /** `record` is its address. */
  constructor(
    readonly placer: Placer,
    readonly record: number,
  ) {
    super(processMemory(), record);
  }

  /** Places whatever lies within `reach` of the box. */
  place(state: DrawState, { sx, shy, shx, sy, tx, ty }: Matrix, box: Box, reach: number): Zone {
    // A singular matrix leaves nothing to cover.
    if (sx * sy === shx * shy || box.minX > box.maxX) return (this.zone = Zone.Outside);
    const { placer } = this;
    if (state.surface !== placer.surface) placer.moveTo(state.surface);
    const extent = placer.around(box, reach);
    return (this.zone = placer.calls.place(
      this.record,
      placer.region,
      extent,
      sx,
      shy,
      shx,
      sy,
      tx,
      ty,
      state.tolerance,
    ));
  }

  /** For a shape that the host has transformed. */
  dropMatrix(): void {
    this.placer.calls.setMatrix(this.record, 1, 0, 0, 1, 0, 0);
  }
}

let loaded: Placer | undefined;

export function processPlacer(): Placer {
  return (loaded ??= new Placer());
}
