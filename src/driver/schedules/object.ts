// The object schedule, after Park and Kim: threads take whole paths, and a sequencer merges their pixels in draw order.
import { SEQUENCER_BYTES } from '../../gpgpu-sim/device.js';
import { type Machine, VECTOR_BYTES } from '../../gpgpu-sim/machine.js';
import { Draw, type EdgeTableJob, ObjectJob, StripRange } from '../../kernels/generated/layouts.js';
import { BLOCK_COLUMNS, FRAGMENT_BYTES, Pipeline } from '../../kernels/shared/tiles.js';
import { planTiles, type TilePlan } from '../tile-plan.js';
import { PathByPath } from './path-by-path.js';
import type { RecordedBatch } from './schedule.js';

const RAMPS: readonly number[] = [Pipeline.LinearRamp, Pipeline.RadialRamp];

interface ObjectPlan {
  readonly tiles: TilePlan;
  readonly job: Partial<ObjectJob>;
}

function planObjects(machine: Machine, columns: number, general: boolean, halfBytes: number): ObjectPlan {
  const job = { halfBytes, filledBytes: 0, fillingHalf: 0, otherHalf: 0 };
  const tiles = planTiles(machine, columns, general, (layout) => {
    layout.allocate('an object job', ObjectJob.BYTES);
    job.fillingHalf = layout.allocate("the thread's share of the local frame buffer", 2 * halfBytes);
    job.otherHalf = job.fillingHalf + halfBytes;
  });
  return { tiles, job };
}

/** A core's threads share its local frame buffer equally. */
function halfBytesOf({ threadsPerCore }: Machine, lfbBytes: number): number {
  const step = 2 * threadsPerCore * VECTOR_BYTES;
  const least = Math.ceil(FRAGMENT_BYTES / VECTOR_BYTES) * step;
  if (lfbBytes >= least) return Math.floor(lfbBytes / step) * VECTOR_BYTES;
  throw new RangeError(`lfbBytes must be at least ${least} for ${threadsPerCore} threads a core, not ${lfbBytes}`);
}

/** Whether the draw is plain source over, which is all that the frame buffer can merge. A partial clear may not be. */
function canMerge({ pipeline, colour }: Draw): boolean {
  return pipeline === (Pipeline.Solid as number) ? colour >>> 24 === 255 : RAMPS.includes(pipeline);
}

export class ObjectSchedule extends PathByPath {
  private readonly halfBytes: number;

  constructor(
    private readonly machine: Machine,
    lfbBytes: number,
  ) {
    const halfBytes = halfBytesOf(machine, lfbBytes);
    super(planObjects(machine, BLOCK_COLUMNS, false, halfBytes).tiles, false);
    this.halfBytes = halfBytes;
  }

  protected launchPaths(batch: RecordedBatch, tableJob: EdgeTableJob): void {
    const { extents } = this;
    const { queue, flags } = batch;
    const { gpu, memory } = queue;
    const stripRanges = this.writeStripRanges(batch);
    const buffered = { ...this.prepareJob(batch, tableJob, true), stripRanges };
    const inPlace = { ...this.prepareJob(batch, tableJob, false), stripRanges };
    const job = new ObjectJob(gpu.memory);
    const draw = new Draw(gpu.memory);
    for (let first = 0, end = 0; first < extents.length; first = end) {
      while (end < extents.length && canMerge(draw.at(batch.draws + end * Draw.BYTES))) end++;
      Object.assign(job.at(memory.allocate(ObjectJob.BYTES)), end > first ? buffered : inPlace);
      job.firstDraw = first;
      if (end > first) {
        job.sequencer = memory.allocate(SEQUENCER_BYTES);
        gpu.resetSequencer(job.sequencer);
        gpu.launch('drawObject', job.address, end - first, flags);
      } else {
        const { firstStrip, lastStrip } = extents[end++];
        gpu.launch('drawInPlace', job.address, lastStrip - firstStrip + 1, flags);
      }
    }
  }

  /** `buffered` tiles start transparent, and are rounded to the surface's format only as they are merged. */
  private prepareJob(batch: RecordedBatch, tableJob: EdgeTableJob, buffered: boolean): Partial<ObjectJob> {
    const { left, right } = batch.surface;
    const plan = planObjects(this.machine, right - left, batch.general && !buffered, buffered ? this.halfBytes : 0);
    const tile = batch.writeTile(plan.tiles, tableJob);
    const { address, rounds565 } = tile;
    tile.clears = Number(buffered);
    tile.clearColour = 0;
    if (buffered) tile.rounds565 = 0;
    return { ...plan.job, tile: address, rounds565 };
  }

  private writeStripRanges({ queue }: RecordedBatch): number {
    const address = queue.memory.allocate(this.extents.length * StripRange.BYTES);
    const range = new StripRange(queue.gpu.memory);
    this.extents.forEach(({ firstStrip, lastStrip }, draw) => {
      range.at(address + draw * StripRange.BYTES).first = firstStrip;
      range.last = lastStrip;
    });
    return address;
  }
}
