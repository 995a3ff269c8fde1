// The streamed schedule, after Lee, Park and Lee: for each path, its active edges, then its mask, then whole scanlines.
import { LocalLayout } from '../../gpgpu-sim/local-layout.js';
import { type Machine, VECTOR_BYTES } from '../../gpgpu-sim/machine.js';
import {
  ActiveEdge,
  Draw,
  EdgeTable,
  type EdgeTableJob,
  Scanline,
  ScanlineJob,
} from '../../kernels/generated/layouts.js';
import { BLOCK_COLUMNS, DrawFlags, Pipeline, STRIP_ROWS } from '../../kernels/shared/tiles.js';
import { planTiles, type TilePlan } from '../batches/tile-plan.js';
import { inPlaceLauncher } from './object-jobs.js';
import type { StreamedSwitches } from './options.js';
import { PathByPath } from './path-by-path.js';
import type { RecordedBatch } from '../batches/recorded-batch.js';

const BATCH_PIXELS = 80;
/** The most that a pixel of the mask takes: a word for each sample. */
const WIDE_MASK_BYTES = 4 * VECTOR_BYTES;
/** A surface whose mask would be larger is drawn in bands. */
const MASK_BUDGET_BYTES = 1 << 25;

type Batching = Pick<ScanlineJob, 'batchPixels' | 'batchBuffers' | 'flagBufferBytes'>;

/** A tile of one block, for the shared paint code. */
function planTile(machine: Machine, general: boolean): TilePlan {
  return planTiles(machine, BLOCK_COLUMNS, general, (layout) => layout.allocate('a scanline job', ScanlineJob.BYTES));
}

/** The paper's 170 vectors hold two batches of 80 flags and one of 80 16-bit pixels. Less room makes batches shorter. */
function planBatches(offset: number, bytes: number, pixelBytes: number, batching: boolean): Batching {
  const fitting = Math.floor(bytes / (2 * VECTOR_BYTES + pixelBytes) / BLOCK_COLUMNS) * BLOCK_COLUMNS;
  const pixels = Math.min(BATCH_PIXELS, fitting);
  return { batchPixels: batching ? pixels : 1, batchBuffers: offset, flagBufferBytes: pixels * VECTOR_BYTES };
}

export class StreamedSchedule extends PathByPath {
  constructor(
    private readonly machine: Machine,
    private readonly switches: Required<StreamedSwitches>,
  ) {
    // The tile is larger than the buffers of the first two phases, so an LMB that holds it holds them.
    super(planTile(machine, false), true);
  }

  protected launchPaths(batch: RecordedBatch, tableJob: EdgeTableJob): void {
    const { machine, switches, extents } = this;
    const { queue, surface, flags } = batch;
    const { gpu, memory } = queue;
    const { stride, packed565 } = surface.raster;
    const pixelBytes = packed565 ? 2 : 4;
    const plan = planTile(machine, batch.general);
    const tile = batch.writeTile(plan, tableJob);
    const flat = planBatches(0, new LocalLayout(machine, 'blendScanline').freeBytes, pixelBytes, switches.batching);
    // The tile's own flags are never used.
    const painted = planBatches(tile.flags, tile.flagBytes, pixelBytes, switches.batching);

    const maskStride = (surface.right - surface.left) * WIDE_MASK_BYTES;
    const tallest = Math.max(...extents.map(({ firstStrip, lastStrip }) => lastStrip - firstStrip + 1));
    const bandStrips = Math.min(tallest, Math.ceil(MASK_BUDGET_BYTES / (STRIP_ROWS * maskStride)));
    const mostPlots = Math.ceil(Math.max(...extents.map(({ binnedEdges }) => binnedEdges)));
    const shared: Partial<ScanlineJob> = {
      tile: tile.address,
      left: surface.left,
      right: surface.right,
      scanlines: memory.allocate(bandStrips * STRIP_ROWS * Scanline.BYTES),
      mask: memory.allocateZeroed(bandStrips * STRIP_ROWS * maskStride),
      maskStride,
      stride,
      nextActiveEdge: memory.allocate(mostPlots * STRIP_ROWS * ActiveEdge.BYTES),
      sampleShift: tile.sampleShift,
      packed565: tile.packed565,
      rounds565: tile.rounds565,
      prefetches: Number(switches.prefetch),
      headsInLmb: Number(switches.lmbEdgeTable),
    };

    const job = new ScanlineJob(gpu.memory);
    const drawInPlace = inPlaceLauncher(batch, tableJob, extents);
    extents.forEach(({ firstStrip, lastStrip }, drawNumber) => {
      const draw = batch.draws + drawNumber * Draw.BYTES;
      // The paper has no scissors or masks, and the scanlines of a strip share a mask's words.
      if (job.at(draw).flags & DrawFlags.Clipped) {
        drawInPlace(drawNumber);
        return;
      }
      for (let strip = firstStrip; strip <= lastStrip; strip += bandStrips) {
        const strips = Math.min(bandStrips, lastStrip + 1 - strip);
        const { address } = job.at(memory.allocate(ScanlineJob.BYTES));
        gpu.memory.u8.copyWithin(address, draw, draw + Draw.BYTES);
        const isFlat = job.pipeline === (Pipeline.Solid as number);
        Object.assign(job, shared, isFlat ? flat : painted);
        job.drawNumber = drawNumber;
        job.firstRow = strip * STRIP_ROWS;
        job.tables = tableJob.tables + (strip - surface.firstStrip) * EdgeTable.BYTES;
        job.pixels = surface.origin + job.firstRow * stride + surface.left * pixelBytes;
        gpu.launch('linkEdges', address, strips, flags);
        gpu.launch('flagScanline', address, strips * STRIP_ROWS, flags);
        gpu.launch(isFlat ? 'blendScanline' : 'paintScanline', address, strips * STRIP_ROWS, flags);
      }
    });
  }
}
