// The object schedule, after Park and Kim: threads take whole paths, and a sequencer merges their pixels in draw order.
import { SEQUENCER_BYTES } from '../../gpgpu-sim/device.js';
import { type Machine, VECTOR_BYTES } from '../../gpgpu-sim/machine.js';
import { Draw, type EdgeTableJob, ObjectJob } from '../../kernels/generated/layouts.js';
import { BLOCK_COLUMNS, DrawFlags, FRAGMENT_BYTES, Pipeline } from '../../kernels/shared/tiles.js';
import { inPlaceLauncher, planObjects, prepareObjectJob } from './object-jobs.js';
import { PathByPath } from './path-by-path.js';
import type { RecordedBatch } from '../batches/recorded-batch.js';

const RAMPS: readonly number[] = [Pipeline.LinearRamp, Pipeline.RadialRamp];

/** A core's threads share its local frame buffer equally. */
function halfBytesOf({ threadsPerCore }: Machine, lfbBytes: number): number {
  const step = 2 * threadsPerCore * VECTOR_BYTES;
  const least = Math.ceil(FRAGMENT_BYTES / VECTOR_BYTES) * step;
  if (lfbBytes >= least) return Math.floor(lfbBytes / step) * VECTOR_BYTES;
  throw new RangeError(`lfbBytes must be at least ${least} for ${threadsPerCore} threads a core, not ${lfbBytes}`);
}

/** Whether the draw is plain source over, which is all that the frame buffer can merge. A partial clear may not be. */
function canMerge({ pipeline, colour, flags }: Draw): boolean {
  if (pipeline === (Pipeline.Solid as number)) return colour >>> 24 === 255;
  return RAMPS.includes(pipeline) && (flags & DrawFlags.Straight) === 0;
}

export class ObjectSchedule extends PathByPath {
  private readonly halfBytes: number;

  constructor(machine: Machine, lfbBytes: number) {
    const halfBytes = halfBytesOf(machine, lfbBytes);
    super(planObjects(machine, BLOCK_COLUMNS, false, halfBytes).tiles, false);
    this.halfBytes = halfBytes;
  }

  protected launchPaths(batch: RecordedBatch, tableJob: EdgeTableJob): void {
    const { extents } = this;
    const { queue, flags } = batch;
    const { gpu, memory } = queue;
    const buffered = prepareObjectJob(batch, tableJob, extents, this.halfBytes);
    const drawInPlace = inPlaceLauncher(batch, tableJob, extents);
    const job = new ObjectJob(gpu.memory);
    const draw = new Draw(gpu.memory);
    for (let first = 0, end = 0; first < extents.length; first = end) {
      while (end < extents.length && canMerge(draw.at(batch.draws + end * Draw.BYTES))) end++;
      if (end === first) {
        drawInPlace(end++);
        continue;
      }
      Object.assign(job.at(memory.allocate(ObjectJob.BYTES)), buffered);
      job.firstDraw = first;
      job.sequencer = memory.allocate(SEQUENCER_BYTES);
      gpu.resetSequencer(job.sequencer);
      gpu.launch('drawObject', job.address, end - first, flags);
    }
  }
}
