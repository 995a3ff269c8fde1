// A batch: the draws recorded for one surface since the last flush. It decides when they are launched.
import { OutOfDeviceMemory } from '../../gpgpu-sim/errors.js';
import { Draw } from '../../kernels/generated/layouts.js';
import { Pipeline } from '../../kernels/shared/tiles.js';
import { Binning } from './binning.js';
import type { CommandQueue } from '../memory/command-queue.js';
import { DrawsLost } from '../memory/out-of-memory.js';
import type { Placement } from './placement.js';
import type { Plotter } from './plotter.js';
import { RecordedBatch } from './recorded-batch.js';
import type { Schedule } from '../schedules/schedule.js';
import type { Shape } from '../shapes/shape.js';
import type { DeviceSurface } from '../surface.js';

// A batch ends when it reaches one of these, so its memory is bounded and the cores start while the host records.
const MAX_DRAWS = 16_384;
const MAX_BINNED_EDGES = 1 << 21;
const MAX_HELD_BYTES = 1 << 27;

/** Such a draw is a batch of its own: if there is no memory for it, it is the only one to fail. */
const isHuge = ({ binnedEdges }: Placement): boolean => binnedEdges > MAX_BINNED_EDGES;

export class Batch {
  /** Undefined while nothing is recorded. */
  private surface: DeviceSurface | undefined = undefined;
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
    placement.measure(shape);
    const { recorded, binning } = this;
    const joins =
      surface === this.surface &&
      plotter === recorded.plotter &&
      recorded.drawCount < MAX_DRAWS &&
      binning.binnedEdges + placement.binnedEdges <= MAX_BINNED_EDGES &&
      binning.hasRoomFor(shape.edgeCount) &&
      this.queue.memory.heldBytes < MAX_HELD_BYTES;
    if (!joins) this.begin(surface, plotter, shape, placement);
    return this.draw;
  }

  add(shape: Shape, placement: Placement): void {
    const { draw, recorded } = this;
    this.binning.add(recorded.drawCount, shape, placement);
    this.schedule.note?.(recorded.drawCount, placement);
    if (draw.pipeline === (Pipeline.General as number)) recorded.general = true;
    recorded.drawCount++;
    draw.advance();
    if (isHuge(placement)) this.submit();
  }

  isFor(surface: DeviceSurface): boolean {
    return surface === this.surface;
  }

  /** Launches whatever has been recorded. */
  submit(): void {
    if (this.surface) this.queue.withReserve(this.end);
  }

  /** A batch that has no more than a clear of this surface goes on. */
  private begin(surface: DeviceSurface, plotter: Plotter, shape: Shape, placement: Placement): void {
    const { recorded } = this;
    if (surface !== this.surface || recorded.plotter || isHuge(placement)) this.submit();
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

  private launch(): void {
    const { recorded } = this;
    recorded.surface.copies.invalidate();
    if (recorded.plotter) this.binning.launch(recorded.flags);
    this.schedule.launch(recorded);
  }
}
