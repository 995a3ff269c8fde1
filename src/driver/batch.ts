// A batch: the draws recorded for one surface since the last flush. It decides when they are launched.
import { OutOfDeviceMemory } from '../gpgpu-sim/errors.js';
import { Draw } from '../kernels/generated/layouts.js';
import { Pipeline } from '../kernels/shared/tiles.js';
import { binnedEdgeBound, Binning } from './binning.js';
import type { CommandQueue } from './command-queue.js';
import { DrawsLost } from './out-of-memory.js';
import type { Placement } from './placement.js';
import type { Plotter } from './plotter.js';
import { RecordedBatch } from './recorded-batch.js';
import type { Schedule } from './schedules/schedule.js';
import type { Shape } from './shape.js';
import type { DeviceSurface } from './surface.js';

// A batch ends when it reaches one of these, so its memory is bounded and the cores start while the host records.
const MAX_DRAWS = 16_384;
const MAX_BINNED_EDGES = 1 << 21;
const MAX_HELD_BYTES = 1 << 27;

export class Batch {
  /** Undefined while nothing is recorded. */
  private surface: DeviceSurface | undefined = undefined;
  private preparedBinnedEdges = 0;
  private readonly binning: Binning;
  private readonly recorded: RecordedBatch;
  /** The next that is free. */
  private readonly draw: Draw;

  constructor(
    private readonly queue: CommandQueue,
    private readonly schedule: Schedule,
  ) {
    this.binning = new Binning(queue);
    this.recorded = new RecordedBatch(queue, this.binning);
    this.draw = new Draw(queue.gpu.memory);
  }

  /** Sets the whole region to one stored pixel. The tiles start from it, so nothing is written twice. */
  clear(surface: DeviceSurface, colour: number): void {
    const { recorded } = this;
    if (surface !== this.surface || recorded.plotter) this.submit();
    this.surface = recorded.surface = surface;
    recorded.clears = true;
    recorded.clearColour = colour;
  }

  /** Makes room for a draw, and returns its record. Fill that in, and then `add` the same shape. */
  prepare(surface: DeviceSurface, plotter: Plotter, shape: Shape, placement: Placement): Draw {
    this.preparedBinnedEdges = binnedEdgeBound(shape, placement);
    if (surface !== this.surface || plotter !== this.recorded.plotter || !this.hasRoomFor(shape))
      this.begin(surface, plotter, shape);
    return this.draw;
  }

  add(shape: Shape, placement: Placement): void {
    const { draw, recorded, preparedBinnedEdges } = this;
    this.binning.add(recorded.drawCount, shape, placement, preparedBinnedEdges);
    this.schedule.note?.(recorded.drawCount, placement, preparedBinnedEdges);
    if (draw.pipeline === (Pipeline.General as number)) recorded.general = true;
    recorded.drawCount++;
    draw.advance();
    if (this.preparedIsHuge) this.submit();
  }

  isFor(surface: DeviceSurface): boolean {
    return surface === this.surface;
  }

  /** Launches whatever has been recorded. */
  submit(): void {
    if (this.surface) this.queue.withReserve(this.end);
  }

  /** Such a draw is a batch of its own: if there is no memory for it, it is the only one to fail. */
  private get preparedIsHuge(): boolean {
    return this.preparedBinnedEdges > MAX_BINNED_EDGES;
  }

  /** A batch that has no more than a clear of this surface goes on. */
  private begin(surface: DeviceSurface, plotter: Plotter, shape: Shape): void {
    const { recorded } = this;
    if (surface !== this.surface || recorded.plotter || this.preparedIsHuge) this.submit();
    recorded.draws = this.queue.memory.allocate(MAX_DRAWS * Draw.BYTES);
    this.draw.at(recorded.draws);
    this.binning.begin(surface.plan, plotter.sampleShift, shape.edgeCount);
    this.surface = recorded.surface = surface;
    recorded.plotter = plotter;
  }

  private readonly end = (): void => {
    const { recorded } = this;
    try {
      if (recorded.drawCount > 0 || recorded.clears) this.launch();
    } catch (error) {
      const canBeRetried = recorded.drawCount === 1 && this.binning.binnedEdges > MAX_BINNED_EDGES;
      throw error instanceof OutOfDeviceMemory && !canBeRetried ? new DrawsLost(error.message) : error;
    } finally {
      this.surface = undefined;
      recorded.reset();
      this.queue.advance();
    }
  };

  private hasRoomFor(shape: Shape): boolean {
    return (
      this.recorded.drawCount < MAX_DRAWS &&
      this.binning.binnedEdges + this.preparedBinnedEdges <= MAX_BINNED_EDGES &&
      this.binning.hasRoomFor(shape.edgeCount) &&
      this.queue.memory.heldBytes < MAX_HELD_BYTES
    );
  }

  private launch(): void {
    const { recorded } = this;
    recorded.surface.copies.invalidate();
    if (recorded.plotter) this.binning.launch(recorded.flags);
    this.schedule.launch(recorded);
  }
}
