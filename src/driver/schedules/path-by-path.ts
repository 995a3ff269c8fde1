// What the streamed and object schedules share: they clear the surface, set all edges up, and then take paths in turn.
import { EdgeTable, type EdgeTableJob } from '../../kernels/generated/layouts.js';
import type { TilePlan } from '../batches/tile-plan.js';
import type { RecordedBatch } from '../batches/recorded-batch.js';
import type { DrawExtent, Schedule } from './schedule.js';

/** Tiles that have no draws store their starting colour. */
function launchClear(batch: RecordedBatch, tableJob: EdgeTableJob): void {
  const { queue, surface } = batch;
  const tile = batch.writeTile(surface.plan, tableJob);
  tile.tables = queue.memory.allocateZeroed(surface.strips * EdgeTable.BYTES);
  queue.gpu.launch('paintTile', tile.address, surface.strips * tile.tilesPerStrip, batch.flags);
}

export abstract class PathByPath implements Schedule {
  /** One for each draw of the batch. */
  protected readonly extents: DrawExtent[] = [];

  /** `tablePlan` leaves edge tables in system memory. With `alwaysExact`, no edge is set up for the mask tables. */
  constructor(
    private readonly tablePlan: TilePlan,
    private readonly alwaysExact: boolean,
  ) {}

  note(draw: number, extent: DrawExtent): void {
    this.extents.length = draw;
    this.extents.push(extent);
  }

  launch(batch: RecordedBatch): void {
    const tableJob = batch.writeTableJob(this.tablePlan);
    if (this.alwaysExact) tableJob.exact = 1;
    if (batch.clears) launchClear(batch, tableJob);
    if (batch.drawCount === 0) return;
    batch.queue.gpu.launch('buildEdgeTable', tableJob.address, batch.surface.strips, batch.flags);
    this.launchPaths(batch, tableJob);
  }

  protected abstract launchPaths(batch: RecordedBatch, tableJob: EdgeTableJob): void;
}
