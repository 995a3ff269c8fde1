// Cuts a batch's edges into work items for `binEdges`, and launches them while the host goes on recording.
import { LaunchFlags } from '../../gpgpu-sim/device.js';
import { VECTOR_BYTES } from '../../gpgpu-sim/machine.js';
import { Bin, BinItem, BinJob, EdgeRun } from '../../kernels/generated/layouts.js';
import type { CommandQueue } from '../memory/command-queue.js';
import { firstStripOf, lastStripOf, type Placement } from './placement.js';
import type { OpenBatch } from '../generated/layouts.js';
import { recorder } from '../recorder.js';
import type { Shape } from '../shapes/shape.js';
import type { TilePlan } from './tile-plan.js';

const RUNS_PER_BLOCK = 4096;
/** Fewer edges than this do not pay for a work item's bins. */
const LEAST_EDGES_PER_LAUNCH = 4096;
const MOST_EDGES_PER_LAUNCH = 65_536;
const LEAST_CHUNK_BYTES = 256;
/** A batch ends before it has this many work items, unless one draw alone has more. */
const ITEMS_PER_BATCH = 2048;
/** Less than any side of a window. */
const NO_SIDE = -(2 ** 31);

export class Binning {
  /** The batch's BinItems, in draw order. */
  items = 0;
  itemCount = 0;
  private plan!: TilePlan;
  private sampleShift = 0;
  private edgesPerItem = 0;
  private edgesPerLaunch = 0;
  private readonly item: BinItem;
  private readonly job: BinJob;
  /** The end of the block that runs are taken from. */
  private runsEnd = 0;
  // The item that is open.
  private firstRun = 0;
  /** Its edges and `spareEdges` together. */
  private edgeLimit = 0;
  // What has not been launched yet.
  private launchedItems = 0;
  private launchedEdges = 0;
  private launchedBinnedEdges = 0;
  private waitingEdges = 0;
  private waitingBins = 0;

  constructor(
    private readonly queue: CommandQueue,
    private readonly open: OpenBatch,
  ) {
    const { memory } = queue.gpu;
    this.item = new BinItem(memory);
    this.job = new BinJob(memory);
  }

  /** Starts a batch whose first draw has that many edges. */
  begin(plan: TilePlan, sampleShift: number, edges: number): void {
    this.plan = plan;
    this.launchedEdges = 0;
    this.chooseSizes();
    this.sampleShift = sampleShift;
    this.itemCount = this.launchedItems = this.waitingEdges = this.waitingBins = 0;
    this.launchedBinnedEdges = this.runsEnd = this.open.run = 0;
    this.items = this.queue.memory.allocate((ITEMS_PER_BATCH + this.runsFor(edges)) * BinItem.BYTES);
    this.openItem();
  }

  hasRoomFor(edges: number): boolean {
    return this.itemCount + this.runsFor(edges) < ITEMS_PER_BATCH;
  }

  /** Adds a shape's edges over as many items as they need. If this throws, none has been added. */
  add({ address, edgeCount }: Shape, placement: Placement, mostDraws: number): void {
    const { open } = this;
    if (this.waitingEdges + this.itemEdges >= this.edgesPerLaunch) this.launch(LaunchFlags.None);
    const { edgesPerItem } = this;
    if (this.runsFor(edgeCount) * EdgeRun.BYTES > this.runsEnd - open.run) this.takeRunBlock(edgeCount);
    for (let done = 0; done < edgeCount;) {
      const edges = Math.min(edgeCount - done, edgesPerItem - this.itemEdges);
      recorder().addRun(open.address, placement.address, address, done, edges);
      done += edges;
      if (this.itemEdges === edgesPerItem) this.closeItem();
    }
    const { itemEdges } = this;
    this.edgeLimit = itemEdges > 0 ? Math.min(edgesPerItem, this.edgesPerLaunch - this.waitingEdges) : 0;
    open.spareEdges = this.edgeLimit - itemEdges;
    open.spareRuns = Math.min(mostDraws, (this.runsEnd - open.run) / EdgeRun.BYTES);
  }

  /** Launches every edge that has been added. */
  launch(flags: LaunchFlags): void {
    this.closeItem();
    const { queue, plan, launchedItems } = this;
    const items = this.itemCount - launchedItems;
    if (items === 0) return;
    const binnedEdges = this.open.binnedEdges - this.launchedBinnedEdges;
    const chunkBytes = chunkBytesFor(binnedEdges, this.waitingBins, plan);
    // Any bin may end in a chunk that is nearly empty, and any item in such a slab.
    const chunks = Math.ceil(binnedEdges / (chunkBytes / VECTOR_BYTES - 1)) + this.waitingBins;
    const arena = queue.memory.allocate((chunks + 1) * chunkBytes + items * plan.slabBytes);
    let bins = queue.memory.allocate(this.waitingBins * Bin.BYTES);
    const job = this.job.at(queue.memory.allocate(BinJob.BYTES)).preset(plan.binJob, BinJob.BYTES);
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
    this.launchedBinnedEdges = this.open.binnedEdges;
    this.launchedEdges += this.waitingEdges;
    this.waitingEdges = this.waitingBins = 0;
    this.chooseSizes();
    queue.gpu.launch('binEdges', job.address, items, flags | LaunchFlags.Overlapping);
  }

  /** Long bins are quicker to read back, but the threads need items to share. So items grow with the batch. */
  private chooseSizes(): void {
    const { parallelism } = this.queue.gpu;
    const share = parallelism === 1 ? MOST_EDGES_PER_LAUNCH : this.launchedEdges / (2 * parallelism);
    this.edgesPerLaunch = Math.min(Math.max(share, LEAST_EDGES_PER_LAUNCH), MOST_EDGES_PER_LAUNCH) & -4;
    this.edgesPerItem = Math.min(this.plan.edgesPerItem, 2 * this.edgesPerLaunch);
  }

  private get itemEdges(): number {
    return this.edgeLimit - this.open.spareEdges;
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
    this.firstRun = this.open.run = block;
    this.runsEnd = block + runs * EdgeRun.BYTES;
  }

  private openItem(): void {
    const { open } = this;
    this.firstRun = open.run;
    this.edgeLimit = open.spareEdges = 0;
    open.minusBottom = open.top = NO_SIDE;
  }

  private closeItem(): void {
    const { open, itemEdges } = this;
    if (itemEdges === 0) return;
    const item = this.item.at(this.items + this.itemCount++ * BinItem.BYTES);
    item.runs = this.firstRun;
    item.runsEnd = open.run;
    item.firstStrip = firstStripOf(open);
    item.lastStrip = lastStripOf(open);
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
