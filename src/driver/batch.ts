// A batch: the draws recorded for one surface since the last flush, and the launches that draw them.
import { LaunchFlags } from '../gpgpu-sim/device.js';
import { OutOfDeviceMemory } from '../gpgpu-sim/errors.js';
import { VECTOR_BYTES } from '../gpgpu-sim/machine.js';
import { BinItem, Draw, EdgeTable, EdgeTableJob, PlotRun, Tile } from '../kernels/generated/layouts.js';
import { Pipeline } from '../kernels/shared/tiles.js';
import { binnedEdgeBound, Binning } from './binning.js';
import type { CommandQueue } from './command-queue.js';
import { DrawsLost } from './out-of-memory.js';
import type { Placement } from './placement.js';
import type { Plotter } from './plotter.js';
import type { Schedule } from './schedules/schedule.js';
import type { Shape } from './shape.js';
import type { DeviceSurface } from './surface.js';
import type { TilePlan } from './tile-plan.js';

// A batch ends when it reaches one of these, so its memory is bounded and the cores start while the host records.
const MAX_DRAWS = 16_384;
const MAX_BINNED_EDGES = 1 << 21;
const MAX_HELD_BYTES = 1 << 27;

/** Below both of these, waking a worker takes longer than it saves. */
const SMALL_PIXELS = 160 * 160;
const SMALL_BINNED_EDGES = 2000;

export class Batch {
  private surface: DeviceSurface | undefined;
  private clearColour: number | undefined;
  /** Undefined until the first draw is prepared. */
  private plotter: Plotter | undefined;
  private draws = 0;
  private drawCount = 0;
  private usesGeneralPipeline = false;
  private preparedBinnedEdges = 0;
  private readonly binning: Binning;
  private readonly draw: Draw;
  private readonly tableJob: EdgeTableJob;
  private readonly tile: Tile;

  constructor(
    private readonly queue: CommandQueue,
    private readonly schedule: Schedule,
  ) {
    const { memory } = queue.gpu;
    this.binning = new Binning(queue);
    this.draw = new Draw(memory);
    this.tableJob = new EdgeTableJob(memory);
    this.tile = new Tile(memory);
  }

  /** Sets the whole region to one stored pixel. The tiles start from it, so nothing is written twice. */
  clear(surface: DeviceSurface, colour: number): void {
    if (surface !== this.surface || this.plotter) this.submit();
    this.surface = surface;
    this.clearColour = colour;
  }

  /** Makes room for a draw, and returns its record. Fill that in, and then `add` the same shape. */
  prepare(surface: DeviceSurface, plotter: Plotter, shape: Shape, placement: Placement): Draw {
    this.preparedBinnedEdges = binnedEdgeBound(shape, placement);
    if (surface !== this.surface || plotter !== this.plotter || !this.hasRoomFor(shape))
      this.begin(surface, plotter, shape);
    return this.draw;
  }

  add(shape: Shape, placement: Placement): void {
    const { draw, preparedBinnedEdges } = this;
    this.binning.add(this.drawCount, shape, placement, preparedBinnedEdges);
    this.schedule.note?.(this.drawCount, placement, preparedBinnedEdges);
    if (draw.pipeline === (Pipeline.General as number)) this.usesGeneralPipeline = true;
    this.drawCount++;
    draw.advance();
    if (this.preparedIsHuge) this.submit();
  }

  isFor(surface: DeviceSurface): boolean {
    return surface === this.surface;
  }

  /** Launches whatever has been recorded. */
  submit(): void {
    const { surface } = this;
    if (surface) this.queue.withReserve(() => this.end(surface));
  }

  /** Such a draw is a batch of its own: if there is no memory for it, it is the only one to fail. */
  private get preparedIsHuge(): boolean {
    return this.preparedBinnedEdges > MAX_BINNED_EDGES;
  }

  /** A batch that has no more than a clear of this surface goes on. */
  private begin(surface: DeviceSurface, plotter: Plotter, shape: Shape): void {
    if (surface !== this.surface || this.plotter || this.preparedIsHuge) this.submit();
    this.draws = this.queue.memory.allocate(MAX_DRAWS * Draw.BYTES);
    this.draw.at(this.draws);
    this.binning.begin(surface.plan, plotter.sampleShift, shape.edgeCount);
    this.surface = surface;
    this.plotter = plotter;
  }

  private end(surface: DeviceSurface): void {
    try {
      if (this.drawCount > 0 || this.clearColour !== undefined) this.launch(surface);
    } catch (error) {
      const canBeRetried = this.drawCount === 1 && this.binning.binnedEdges > MAX_BINNED_EDGES;
      throw error instanceof OutOfDeviceMemory && !canBeRetried ? new DrawsLost(error.message) : error;
    } finally {
      this.surface = this.plotter = this.clearColour = undefined;
      this.drawCount = 0;
      this.usesGeneralPipeline = false;
      this.queue.advance();
    }
  }

  private hasRoomFor(shape: Shape): boolean {
    return (
      this.drawCount < MAX_DRAWS &&
      this.binning.binnedEdges + this.preparedBinnedEdges <= MAX_BINNED_EDGES &&
      this.binning.hasRoomFor(shape.edgeCount) &&
      this.queue.memory.heldBytes < MAX_HELD_BYTES
    );
  }

  private launch(surface: DeviceSurface): void {
    surface.copies.invalidate();
    const { region } = surface;
    const binnedEdges = this.plotter ? this.binning.binnedEdges : 0;
    const small = region.width * region.height < SMALL_PIXELS && binnedEdges < SMALL_BINNED_EDGES;
    const flags = small ? LaunchFlags.Small : LaunchFlags.None;
    if (this.plotter) this.binning.launch(flags);
    this.schedule.launch({
      queue: this.queue,
      surface,
      draws: this.draws,
      drawCount: this.drawCount,
      clears: this.clearColour !== undefined,
      general: this.usesGeneralPipeline,
      flags,
      writeTableJob: (plan) => this.writeTableJob(surface, plan, binnedEdges),
      writeTile: (plan, tableJob) => this.writeTile(surface, plan, tableJob),
    });
  }

  private writeTableJob(surface: DeviceSurface, plan: TilePlan, binnedEdges: number): EdgeTableJob {
    const { firstStrip, strips, columnLimit } = surface;
    const { binning, plotter, drawCount } = this;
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

  private writeTile(surface: DeviceSurface, plan: TilePlan, tableJob: EdgeTableJob): Tile {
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
    tile.clears = Number(this.clearColour !== undefined);
    tile.clearColour = this.clearColour ?? 0;
    tile.firstStrip = surface.firstStrip;
    tile.regionLeft = surface.left;
    tile.regionRight = surface.right;
    tile.tilesPerStrip = Math.ceil((surface.right - surface.left) / tile.columns);
    return tile;
  }
}
