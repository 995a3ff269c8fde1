// What a batch has recorded, as a schedule sees it, and the arguments that the rasteriser's kernels take from that.
import { LaunchFlags } from '../../gpgpu-sim/device.js';
import { VECTOR_BYTES } from '../../gpgpu-sim/machine.js';
import { BinItem, EdgeTable, EdgeTableJob, PlotRun, Tile } from '../../kernels/generated/layouts.js';
import type { Binning } from './binning.js';
import type { CommandQueue } from '../memory/command-queue.js';
import type { Plotter } from './plotter.js';
import type { DeviceSurface } from '../surface.js';
import type { TilePlan } from './tile-plan.js';

/** Below both of these, waking a worker takes longer than it saves. */
const SMALL_PIXELS = 160 * 160;
const SMALL_BINNED_EDGES = 2000;

export class RecordedBatch {
  surface!: DeviceSurface;
  /** The stored pixel that the region starts from, if it `clears`. */
  clearColour = 0;
  clears = false;
  /** Undefined until the first draw is added. */
  plotter: Plotter | undefined = undefined;
  /** The address of the Draw records. */
  draws = 0;
  drawCount = 0;
  /** An upper bound. */
  binnedEdges = 0;
  /** Whether any draw takes the general pipeline. */
  general = false;
  private readonly tableJob: EdgeTableJob;
  private readonly tile: Tile;

  constructor(
    readonly queue: CommandQueue,
    private readonly binning: Binning,
  ) {
    this.tableJob = new EdgeTableJob(queue.gpu.memory);
    this.tile = new Tile(queue.gpu.memory);
  }

  get flags(): LaunchFlags {
    const { width, height } = this.surface.region;
    const pixels = Math.min(width * height, this.clears ? Infinity : this.binning.placedPixels);
    return pixels < SMALL_PIXELS && this.binnedEdges < SMALL_BINNED_EDGES ? LaunchFlags.Small : LaunchFlags.None;
  }

  /** The first strip that the batch changes. */
  get firstStrip(): number {
    return this.clears ? this.surface.firstStrip : this.binning.lowestStrip;
  }

  /** How many there are from that to the last. */
  get strips(): number {
    return this.clears ? this.surface.strips : Math.max(0, this.binning.highestStrip + 1 - this.binning.lowestStrip);
  }

  reset(): void {
    this.plotter = undefined;
    this.clears = this.general = false;
    this.clearColour = this.drawCount = this.binnedEdges = 0;
  }

  /** This and `writeTile` each write a new record. Its view is good until the next call. */
  writeTableJob(plan: TilePlan): EdgeTableJob {
    const { firstStrip, strips, columnLimit } = this.surface;
    const { binning, binnedEdges, plotter, drawCount } = this;
    const { memory } = this.queue;
    const job = this.tableJob.at(memory.allocate(EdgeTableJob.BYTES)).preset(plan.edgeTableJob, EdgeTableJob.BYTES);
    job.binItems = binning.items;
    job.binItemsEnd = binning.items + (plotter ? binning.itemCount * BinItem.BYTES : 0);
    job.sampleShift = plotter?.sampleShift ?? 0;
    job.exact = Number(plotter?.exact ?? false);
    job.firstStrip = firstStrip;
    job.columnLimit = columnLimit;
    job.drawCount = drawCount;
    job.tables = memory.allocate(strips * EdgeTable.BYTES);
    const runs = Math.min(binnedEdges, strips * drawCount);
    job.nextTable = memory.allocate((binnedEdges + 3 * strips) * VECTOR_BYTES + runs * PlotRun.BYTES);
    return job;
  }

  writeTile(plan: TilePlan, tableJob: EdgeTableJob): Tile {
    const { surface } = this;
    const tile = this.tile.at(this.queue.memory.allocate(Tile.BYTES)).preset(plan.tile, Tile.BYTES);
    tile.edgeTableJob = tableJob.address;
    tile.tables = tableJob.tables;
    tile.exact = tableJob.exact;
    tile.sampleShift = tableJob.sampleShift;
    tile.draws = this.draws;
    tile.pixels = surface.origin;
    tile.stride = surface.raster.stride;
    tile.packed565 = Number(surface.raster.packed565);
    tile.rounds565 = Number(surface.format.depths[1] === 6);
    tile.clears = Number(this.clears);
    tile.clearColour = this.clearColour;
    tile.firstStrip = surface.firstStrip;
    tile.regionLeft = surface.left;
    tile.regionRight = surface.right;
    tile.tilesPerStrip = Math.ceil((surface.right - surface.left) / tile.columns);
    return tile;
  }
}
