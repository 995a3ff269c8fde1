// A schedule turns a batch, whose edges are already binned, into the launches that draw it.
import type { LaunchFlags } from '../../gpgpu-sim/device.js';
import type { EdgeTableJob, Tile } from '../../kernels/generated/layouts.js';
import type { CommandQueue } from '../command-queue.js';
import type { Placement } from '../placement.js';
import type { DeviceSurface } from '../surface.js';
import type { TilePlan } from '../tile-plan.js';

export interface RecordedBatch {
  readonly queue: CommandQueue;
  readonly surface: DeviceSurface;
  /** The address of the Draw records. */
  readonly draws: number;
  readonly drawCount: number;
  /** Whether the batch starts by clearing the region. */
  readonly clears: boolean;
  /** Whether any draw takes the general pipeline. */
  readonly general: boolean;
  readonly flags: LaunchFlags;
  /** Each of these writes a new record. Its view is good until the next call. */
  writeTableJob(plan: TilePlan): EdgeTableJob;
  writeTile(plan: TilePlan, tableJob: EdgeTableJob): Tile;
}

export interface Schedule {
  /** Told of each draw as it joins the batch. */
  note?(draw: number, placement: Placement, binnedEdges: number): void;
  launch(batch: RecordedBatch): void;
}
