// Cuts a batch's edges into work items for `binEdges`, and launches them while the host goes on recording.
import { LaunchFlags } from '../../gpgpu-sim/device.js';
import { VECTOR_BYTES } from '../../gpgpu-sim/machine.js';
import { Bin, BinItem, BinJob, EdgeRun } from '../../kernels/generated/layouts.js';
import { POINT_BYTES, STRIP_ROWS } from '../../kernels/shared/tiles.js';
import { TRANSPARENT } from '../colour.js';
import type { DrawState } from '../draw-state.js';
import { Tally } from '../generated/layouts.js';
import type { CommandQueue } from '../memory/command-queue.js';
import { recorder } from '../recorder.js';
import type { Shape } from '../shapes/shape.js';
import type { DeviceSurface } from '../surface.js';
import type { Placement } from './placement.js';
import type { TilePlan } from './tile-plan.js';

const RUNS_PER_BLOCK = 4096;
/** Fewer edges than this do not pay for a work item's bins. */
const LEAST_EDGES_PER_LAUNCH = 4096;
const MOST_EDGES_PER_LAUNCH = 65_536;
const LEAST_CHUNK_BYTES = 256;
/** A batch ends before it has this many work items, unless one draw alone has more. */
const ITEMS_PER_BATCH = 2048;

export class Binning {
  /** The batch's BinItems, in draw order. */
  items = 0;
  itemCount = 0;
  // What the closed items reach.
  lowestStrip = 0;
  highestStrip = 0;
  /** In the windows of their draws. Infinite if any is unplaced. */
  placedPixels = 0;
  /** Good from `begin` until the batch ends. */
  readonly tally: Tally;
  private readonly calls = recorder();
  private surface!: DeviceSurface;
  private sampleShift = 0;
  private edgesPerItem = 0;
  private edgesPerLaunch = 0;
  private edgesOfLastBatch = 0;
  private readonly item: BinItem;
  private readonly job: BinJob;
  /** The end of the block that the next run is in. */
  private runsEnd = 0;
  // The item that is open.
  private firstRun = 0;
  private firstStrip = 0;
  private lastStrip = 0;
  /** Its edges and the tally's spare ones together. */
  private edgeLimit = 0;
  // What has not been launched yet.
  private launchedItems = 0;
  private launchedEdges = 0;
  private launchedBinnedEdges = 0;
  private waitingEdges = 0;
  private waitingBins = 0;

  constructor(private readonly queue: CommandQueue) {
    const { memory } = queue.gpu;
    this.item = new BinItem(memory);
    this.job = new BinJob(memory);
    this.tally = new Tally(memory);
  }

  /** Starts a batch whose first draw has that many edges. */
  begin(surface: DeviceSurface, sampleShift: number, draws: number, edges: number): void {
    this.surface = surface;
    this.edgesOfLastBatch = this.launchedEdges;
    this.launchedEdges = 0;
    this.chooseSizes();
    this.sampleShift = sampleShift;
    this.itemCount = this.launchedItems = this.waitingEdges = this.waitingBins = 0;
    this.launchedBinnedEdges = this.runsEnd = this.placedPixels = 0;
    this.lowestStrip = surface.firstStrip + surface.strips;
    this.highestStrip = 0;
    const itemBytes = (ITEMS_PER_BATCH + this.runsFor(edges)) * BinItem.BYTES;
    this.items = this.queue.memory.allocate(itemBytes + Tally.BYTES);
    // The tally follows the items. Allocated alone, it would share a cache line with records that the cores write.
    const tally = this.tally.at(this.items + itemBytes);
    tally.draws = draws;
    tally.drawCount = tally.binnedEdges = tally.nextRun = 0;
    tally.unplacedReach = surface.plan.takesUnplacedDraws ? surface.guardBand : 0;
    this.openItem();
  }

  hasRoomFor(edges: number): boolean {
    return this.itemCount + this.runsFor(edges) < ITEMS_PER_BATCH;
  }

  /** False if the shape does not fit the open item. */
  addPlaced({ points, edgeCount }: Shape, placement: Placement, binnedEdges: number, flags: number): boolean {
    const { sx, shy, shx, sy, tx, ty } = placement.matrix;
    const tally = this.tally.address | 0;
    if (!this.calls.addPlaced(tally, sx, shy, shx, sy, tx, ty, points, edgeCount, binnedEdges, flags)) return false;
    this.include(placement);
    return true;
  }

  /** False if the shape does not fit the open item, is for another scale, or may leave the guard band. */
  addUnplaced({ pathToSurface, tolerance }: DrawState, shapeRecord: number, flags: number, colour: number): boolean {
    const { sx, shy, shx, sy, tx, ty } = pathToSurface;
    const tally = this.tally.address | 0;
    return this.calls.addUnplaced(tally, sx, shy, shx, sy, tx, ty, tolerance, shapeRecord, flags, colour) !== 0;
  }

  /** Adds a shape's edges over as many items as they need. If this throws, none has been added. */
  addAcrossItems(
    { points, edgeCount }: Shape,
    placement: Placement,
    binnedEdges: number,
    flags: number,
    mostDraws: number,
  ): void {
    const { calls, tally } = this;
    const { sx, shy, shx, sy, tx, ty } = placement.matrix;
    if (this.waitingEdges + this.itemEdges >= this.edgesPerLaunch) this.launch(LaunchFlags.None);
    const { edgesPerItem } = this;
    if (this.runsFor(edgeCount) > this.freeRuns) this.takeRunBlock(edgeCount);
    for (let done = 0; done < edgeCount;) {
      const edges = Math.min(edgeCount - done, edgesPerItem - this.itemEdges);
      this.include(placement);
      calls.recordRun(tally.address, sx, shy, shx, sy, tx, ty, points + done * POINT_BYTES, edges);
      done += edges;
      if (this.itemEdges === edgesPerItem) this.closeItem();
    }
    calls.finishDraw(tally.address, binnedEdges, flags, TRANSPARENT);
    const { itemEdges } = this;
    this.edgeLimit = itemEdges > 0 ? Math.min(edgesPerItem, this.edgesPerLaunch - this.waitingEdges) : 0;
    tally.spareEdges = this.edgeLimit - itemEdges;
    tally.spareRuns = Math.min(mostDraws, this.freeRuns);
  }

  /** Launches every edge that has been added. */
  launch(flags: LaunchFlags): void {
    this.closeItem();
    const { queue, surface, launchedItems } = this;
    const { plan } = surface;
    const items = this.itemCount - launchedItems;
    if (items === 0) return;
    const binnedEdges = this.tally.binnedEdges - this.launchedBinnedEdges;
    const chunkBytes = chunkBytesFor(binnedEdges, this.waitingBins, plan);
    // Any bin may end in a chunk that is nearly empty, and any item in such a slab.
    const chunks = Math.ceil(binnedEdges / (chunkBytes / VECTOR_BYTES - 1)) + this.waitingBins;
    const arena = queue.memory.allocate((chunks + 1) * chunkBytes + items * plan.slabBytes);
    let bins = queue.memory.allocate(this.waitingBins * Bin.BYTES);
    const job = this.job.at(queue.memory.allocate(BinJob.BYTES)).preset(plan.binJob, BinJob.BYTES);
    job.minusLeft = -surface.left;
    job.minusBottom = -surface.firstStrip * STRIP_ROWS;
    job.right = surface.right;
    job.top = (surface.firstStrip + surface.strips) * STRIP_ROWS;
    job.items = this.items + launchedItems * BinItem.BYTES;
    job.nextSlab = Math.ceil(arena / chunkBytes) * chunkBytes;
    job.chunkBytes = chunkBytes;
    job.slabBytes = plan.slabBytes;
    job.sampleShift = this.sampleShift;
    for (let i = 0; i < items; i++) {
      const item = this.item.at(job.items + i * BinItem.BYTES);
      item.bins = bins;
      bins += binsOf(item) * Bin.BYTES;
    }
    this.launchedItems = this.itemCount;
    this.launchedBinnedEdges += binnedEdges;
    this.launchedEdges += this.waitingEdges;
    this.waitingEdges = this.waitingBins = 0;
    this.chooseSizes();
    queue.gpu.launch('binEdges', job.address, items, flags | LaunchFlags.Overlapping);
  }

  /**
   * Long bins are quicker to read back, and each launch costs the host, but the threads need items to share. So items
   * grow with the batch, from a size that would have suited the last one.
   */
  private chooseSizes(): void {
    const { parallelism } = this.queue.gpu;
    const edges = Math.max(this.launchedEdges / 2, this.edgesOfLastBatch / 3);
    const share = parallelism === 1 ? MOST_EDGES_PER_LAUNCH : edges / parallelism;
    this.edgesPerLaunch = Math.min(Math.max(share, LEAST_EDGES_PER_LAUNCH), MOST_EDGES_PER_LAUNCH) & -4;
    this.edgesPerItem = Math.min(this.surface.plan.edgesPerItem, 2 * this.edgesPerLaunch);
  }

  private get itemEdges(): number {
    return this.edgeLimit - this.tally.spareEdges;
  }

  private get freeRuns(): number {
    return (this.runsEnd - this.tally.nextRun) / EdgeRun.BYTES;
  }

  private include({ firstStrip, lastStrip, width }: Placement): void {
    this.placedPixels += width * STRIP_ROWS * (lastStrip - firstStrip + 1);
    if (firstStrip < this.firstStrip) this.firstStrip = firstStrip;
    if (lastStrip > this.lastStrip) this.lastStrip = lastStrip;
  }

  /** The most runs, and so the most new items, that a shape can make. */
  private runsFor(edges: number): number {
    return edges < this.edgesPerItem ? 3 : Math.floor(edges / this.edgesPerItem) + 3;
  }

  /** An item's runs lie side by side, so a new block starts a new item. */
  private takeRunBlock(edges: number): void {
    const runs = Math.max(RUNS_PER_BLOCK, this.runsFor(edges));
    const block = this.queue.memory.allocate(runs * EdgeRun.BYTES);
    this.closeItem();
    this.firstRun = this.tally.nextRun = block;
    this.runsEnd = block + runs * EdgeRun.BYTES;
  }

  private openItem(): void {
    const { tally } = this;
    this.firstRun = tally.nextRun;
    this.edgeLimit = this.lastStrip = tally.spareEdges = tally.hasUnplaced = 0;
    this.firstStrip = this.surface.firstStrip + this.surface.strips;
  }

  private closeItem(): void {
    const { surface, itemEdges } = this;
    const { nextRun, hasUnplaced } = this.tally;
    if (itemEdges === 0) return;
    const item = this.item.at(this.items + this.itemCount++ * BinItem.BYTES);
    item.runs = this.firstRun;
    item.runsEnd = nextRun;
    item.firstStrip = hasUnplaced ? surface.firstStrip : this.firstStrip;
    item.lastStrip = hasUnplaced ? surface.firstStrip + surface.strips - 1 : this.lastStrip;
    this.lowestStrip = Math.min(this.lowestStrip, item.firstStrip);
    this.highestStrip = Math.max(this.highestStrip, item.lastStrip);
    if (hasUnplaced) this.placedPixels = Infinity;
    this.waitingBins += binsOf(item);
    this.waitingEdges += itemEdges;
    this.openItem();
  }
}

/** A power of two, and no more than the average bin may fill. */
function chunkBytesFor(edges: number, bins: number, plan: TilePlan): number {
  const bytes = Math.min(Math.max((edges / bins) * VECTOR_BYTES, LEAST_CHUNK_BYTES), plan.chunkBytes);
  return 1 << (31 - Math.clz32(bytes));
}

function binsOf({ firstStrip, lastStrip }: BinItem): number {
  return lastStrip - firstStrip + 1;
}
