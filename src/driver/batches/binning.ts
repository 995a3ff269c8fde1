// Cuts a batch's edges into work items for `binEdges`, and launches them while the host goes on recording.
import { LaunchFlags } from '../../gpgpu-sim/device.js';
import { VECTOR_BYTES } from '../../gpgpu-sim/machine.js';
import { Bin, BinItem, BinJob, EdgeRun } from '../../kernels/generated/layouts.js';
import type { CommandQueue } from '../memory/command-queue.js';
import type { Placement } from './placement.js';
import { POINT_BYTES, type Shape } from '../shapes/shape.js';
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
  /** At most how many binned edges the batch makes. */
  binnedEdges = 0;
  private plan!: TilePlan;
  private sampleShift = 0;
  private edgesPerItem = 0;
  private edgesPerLaunch = 0;
  /** The next that is free. */
  private readonly run: EdgeRun;
  private readonly item: BinItem;
  private readonly job: BinJob;
  private freeRuns = 0;
  // The item that is open.
  private itemRuns = 0;
  private itemEdges = 0;
  /** It can take fewer than this many more without being closed or launched. */
  private spareEdges = 0;
  private firstStrip = 0;
  private lastStrip = 0;
  // What has not been launched yet.
  private launchedItems = 0;
  private launchedEdges = 0;
  private launchedBinnedEdges = 0;
  private waitingEdges = 0;
  private waitingBins = 0;

  constructor(private readonly queue: CommandQueue) {
    const { memory } = queue.gpu;
    this.run = new EdgeRun(memory);
    this.item = new BinItem(memory);
    this.job = new BinJob(memory);
  }

  /** Starts a batch whose first draw has that many edges. */
  begin(plan: TilePlan, sampleShift: number, edges: number): void {
    this.plan = plan;
    this.launchedEdges = 0;
    this.chooseSizes();
    this.sampleShift = sampleShift;
    this.itemCount = this.launchedItems = this.itemEdges = this.spareEdges = this.waitingEdges = this.waitingBins = 0;
    this.binnedEdges = this.launchedBinnedEdges = this.freeRuns = 0;
    this.items = this.queue.memory.allocate((ITEMS_PER_BATCH + this.runsFor(edges)) * BinItem.BYTES);
  }

  hasRoomFor(edges: number): boolean {
    return edges < this.spareEdges || this.itemCount + this.runsFor(edges) < ITEMS_PER_BATCH;
  }

  /** If this throws, nothing of the shape has been added. */
  add(draw: number, shape: Shape, placement: Placement): void {
    const { edgeCount } = shape;
    if (edgeCount < this.spareEdges && this.freeRuns > 0) this.addRun(draw, shape, 0, edgeCount, placement);
    else this.addRuns(draw, shape, placement);
    this.binnedEdges += placement.binnedEdges;
  }

  /** Launches every edge that has been added. */
  launch(flags: LaunchFlags): void {
    this.closeItem();
    const { queue, plan, launchedItems } = this;
    const items = this.itemCount - launchedItems;
    if (items === 0) return;
    const binnedEdges = this.binnedEdges - this.launchedBinnedEdges;
    const chunkBytes = chunkBytesFor(binnedEdges / this.waitingBins, plan);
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
    this.launchedBinnedEdges = this.binnedEdges;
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

  private addRuns(draw: number, shape: Shape, placement: Placement): void {
    if (this.waitingEdges + this.itemEdges >= this.edgesPerLaunch) this.launch(LaunchFlags.None);
    const { edgeCount } = shape;
    const { edgesPerItem } = this;
    if (this.runsFor(edgeCount) > this.freeRuns) this.takeRunBlock(edgeCount);
    for (let done = 0; done < edgeCount;) {
      const edges = Math.min(edgeCount - done, edgesPerItem - this.itemEdges);
      if (this.itemEdges === 0) this.firstStrip = this.lastStrip = placement.firstStrip;
      this.addRun(draw, shape, done, edges, placement);
      done += edges;
      if (this.itemEdges === edgesPerItem) this.closeItem();
    }
    if (this.itemEdges > 0)
      this.spareEdges = Math.min(edgesPerItem, this.edgesPerLaunch - this.waitingEdges) - this.itemEdges;
  }

  private addRun(draw: number, shape: Shape, firstEdge: number, edges: number, placement: Placement): void {
    const { run } = this;
    const { matrix, firstStrip, lastStrip } = placement;
    run.sx = matrix.sx;
    run.shy = matrix.shy;
    run.shx = matrix.shx;
    run.sy = matrix.sy;
    run.tx = matrix.tx;
    run.ty = matrix.ty;
    run.points = shape.address + firstEdge * POINT_BYTES;
    run.edgeCount = edges;
    run.draw = draw;
    run.advance();
    this.freeRuns--;
    if (firstStrip < this.firstStrip) this.firstStrip = firstStrip;
    if (lastStrip > this.lastStrip) this.lastStrip = lastStrip;
    this.itemEdges += edges;
    this.spareEdges -= edges;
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
    this.itemRuns = this.run.at(block).address;
    this.freeRuns = runs;
  }

  private closeItem(): void {
    if (this.itemEdges === 0) return;
    const item = this.item.at(this.items + this.itemCount++ * BinItem.BYTES);
    item.runs = this.itemRuns;
    item.runsEnd = this.itemRuns = this.run.address;
    item.firstStrip = this.firstStrip;
    item.lastStrip = this.lastStrip;
    this.waitingBins += binsOf(item);
    this.waitingEdges += this.itemEdges;
    this.itemEdges = this.spareEdges = 0;
  }
}

/** A power of two, and no more than the average bin may fill. */
function chunkBytesFor(edgesPerBin: number, plan: TilePlan): number {
  const bytes = Math.min(Math.max(edgesPerBin * VECTOR_BYTES, LEAST_CHUNK_BYTES), plan.chunkBytes);
  return 1 << (31 - Math.clz32(bytes));
}

function binsOf({ firstStrip, lastStrip }: BinItem): number {
  return lastStrip - firstStrip + 1;
}
