// The jobs of the kernels that fill one draw tile by tile: into a local frame buffer, or in place.
import type { Machine } from '../../gpgpu-sim/machine.js';
import { type EdgeTableJob, ObjectJob, StripRange } from '../../kernels/generated/layouts.js';
import { planTiles, type TilePlan } from '../batches/tile-plan.js';
import type { DrawExtent } from './schedule.js';
import type { RecordedBatch } from '../batches/recorded-batch.js';

interface ObjectPlan {
  readonly tiles: TilePlan;
  readonly job: Partial<ObjectJob>;
}

export function planObjects(machine: Machine, columns: number, general: boolean, halfBytes: number): ObjectPlan {
  const job = { halfBytes, filledBytes: 0, fillingHalf: 0, otherHalf: 0 };
  const tiles = planTiles(machine, columns, general, (layout) => {
    layout.allocate('an object job', ObjectJob.BYTES);
    job.fillingHalf = layout.allocate("the thread's share of the local frame buffer", 2 * halfBytes);
    job.otherHalf = job.fillingHalf + halfBytes;
  });
  return { tiles, job };
}

function writeStripRanges({ queue }: RecordedBatch, extents: readonly DrawExtent[]): number {
  const address = queue.memory.allocate(extents.length * StripRange.BYTES);
  const range = new StripRange(queue.gpu.memory);
  extents.forEach(({ firstStrip, lastStrip }, draw) => {
    range.at(address + draw * StripRange.BYTES).first = firstStrip;
    range.last = lastStrip;
  });
  return address;
}

/** With a frame buffer, tiles start transparent, and are rounded to the surface's format only as they are merged. */
export function prepareObjectJob(
  batch: RecordedBatch,
  tableJob: EdgeTableJob,
  extents: readonly DrawExtent[],
  halfBytes: number,
): Partial<ObjectJob> {
  const { left, right } = batch.surface;
  const buffered = halfBytes > 0;
  const plan = planObjects(batch.queue.gpu.machine, right - left, batch.general && !buffered, halfBytes);
  const tile = batch.writeTile(plan.tiles, tableJob);
  const { address, rounds565 } = tile;
  tile.clears = Number(buffered);
  tile.clearColour = 0;
  if (buffered) tile.rounds565 = 0;
  return { ...plan.job, tile: address, rounds565, stripRanges: writeStripRanges(batch, extents) };
}

/** Returns what launches one of the batch's draws straight onto the surface, a strip to a work item. */
export function inPlaceLauncher(
  batch: RecordedBatch,
  tableJob: EdgeTableJob,
  extents: readonly DrawExtent[],
): (draw: number) => void {
  const { gpu, memory } = batch.queue;
  let shared: Partial<ObjectJob> | undefined;
  return (draw) => {
    const { firstStrip, lastStrip } = extents[draw];
    shared ??= prepareObjectJob(batch, tableJob, extents, 0);
    const job = Object.assign(new ObjectJob(gpu.memory, memory.allocate(ObjectJob.BYTES)), shared);
    job.firstDraw = draw;
    gpu.launch('drawInPlace', job.address, lastStrip - firstStrip + 1, batch.flags);
  };
}
