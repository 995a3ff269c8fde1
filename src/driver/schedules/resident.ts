// The resident schedule: a work item is a tile, with all the batch's draws.
import type { RecordedBatch } from '../batches/recorded-batch.js';
import type { Schedule } from './schedule.js';

export class ResidentSchedule implements Schedule {
  launch(batch: RecordedBatch): void {
    const { queue, surface, flags } = batch;
    const plan = batch.general ? surface.generalPlan : surface.plan;
    const tableJob = batch.writeTableJob(plan);
    const tile = batch.writeTile(plan, tableJob);
    if (plan.wholeStrips) {
      // Between one layer and the next, a batch often has a single small draw.
      tableJob.firstStrip = batch.firstStrip;
      queue.gpu.launch('paintStrip', tile.address, batch.strips, flags);
    } else {
      queue.gpu.launch('buildEdgeTable', tableJob.address, surface.strips, flags);
      queue.gpu.launch('paintTile', tile.address, surface.strips * tile.tilesPerStrip, flags);
    }
  }
}
