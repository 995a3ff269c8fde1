// A batch: the draws recorded for one surface since the last flush. It decides when they are launched.
import { OutOfDeviceMemory } from '../../gpgpu-sim/errors.js';
import { Draw } from '../../kernels/generated/layouts.js';
import { Pipeline } from '../../kernels/shared/tiles.js';
import type { Clipping } from '../clipping/clipping.js';
import type { DrawState } from '../draw-state.js';
import { OpenBatch } from '../generated/layouts.js';
import type { CommandQueue } from '../memory/command-queue.js';
import { DrawsLost } from '../memory/out-of-memory.js';
import { recorder } from '../recorder.js';
import type { Schedule } from '../schedules/schedule.js';
import type { Shape } from '../shapes/shape.js';
import { MAX_BINNED_EDGES, Zone } from '../shared/recording.js';
import { type DeviceSurface, onDevice } from '../surface.js';
import { Binning } from './binning.js';
import { firstStripOf, lastStripOf, type Placement, processRegion, ZONES } from './placement.js';
import { RecordedBatch } from './recorded-batch.js';

// A batch also ends when it reaches one of these, so its memory is bounded and the cores start while the host records.
const MAX_DRAWS = 16_384;
const MAX_HELD_BYTES = 1 << 27;

export class Batch {
  /** The latest that was added. It paints nothing until it has been shaded. */
  readonly draw: Draw;
  /** Undefined while nothing is recorded. */
  private surface: DeviceSurface | undefined = undefined;
  private readonly open: OpenBatch;
  /** Its address, as a signed integer, which V8 need not box. */
  private openAddress = 0;
  /** A draw that passes `MAX_BINNED_EDGES` is a batch of its own: if there is no memory for it, it is the only one to fail. */
  private isHuge = false;
  private readonly region = processRegion();
  private readonly calls = recorder();
  private readonly binning: Binning;
  private readonly recorded: RecordedBatch;

  constructor(
    private readonly queue: CommandQueue,
    private readonly schedule: Schedule,
  ) {
    this.open = new OpenBatch(queue.gpu.memory);
    this.binning = new Binning(queue, this.open);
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

  /**
   * The short way for a draw that is not clipped, from its shape's address. Undefined if it has been added, as `draw`.
   * `Outside` if nothing of it shows; any other zone means that it has to be placed and added the long way.
   */
  placeAndAdd(state: DrawState, shape: number, flags: number): Zone | undefined {
    if (!this.isOpenFor(state) || state.surface !== this.region.surface) return Zone.Near;
    const { sx, shy, shx, sy, tx, ty } = state.pathToSurface;
    const draw = this.calls.placeAndAdd(this.openAddress, shape, flags, sx, shy, shx, sy, tx, ty, state.tolerance);
    if (draw >>> 0 < ZONES.length) return ZONES[draw];
    this.draw.at(draw);
    return undefined;
  }

  /** Returns the placed shape's draw, with its clip if it has `clipping`. Shade it, and then `settle` the batch. */
  add(state: DrawState, shape: Shape, placement: Placement, flags: number, clipping: Clipping | undefined): Draw {
    const { calls, draw } = this;
    const binnedEdges = calls.measure(placement.address, shape.address);
    clipping?.narrow(placement);
    const added = this.isOpenFor(state)
      ? calls.addMeasured(this.openAddress, placement.address, shape.address, flags, binnedEdges)
      : 0;
    draw.at(added === 0 ? this.makeRoomAndAdd(state, shape, placement, flags, binnedEdges) : added);
    clipping?.apply(draw, onDevice(state.surface));
    return draw;
  }

  /** Ends the latest draw, once it has been shaded. */
  settle(): void {
    if (this.draw.pipeline === (Pipeline.General as number)) this.recorded.general = true;
    if (this.isHuge) this.submit();
  }

  isFor(surface: DeviceSurface): boolean {
    return surface === this.surface;
  }

  /** Launches whatever has been recorded. */
  submit(): void {
    if (this.surface) this.queue.withReserve(this.end);
  }

  private isOpenFor({ surface, plotter }: DrawState): boolean {
    return (
      surface === this.surface && plotter === this.recorded.plotter && this.queue.memory.heldBytes < MAX_HELD_BYTES
    );
  }

  private makeRoomAndAdd(
    state: DrawState,
    shape: Shape,
    placement: Placement,
    flags: number,
    binnedEdges: number,
  ): number {
    const { open, binning, calls, schedule } = this;
    const joins =
      this.isOpenFor(state) &&
      open.drawCount < MAX_DRAWS &&
      open.binnedEdges + binnedEdges <= MAX_BINNED_EDGES &&
      binning.hasRoomFor(shape.edgeCount);
    if (!joins) this.begin(state, shape, binnedEdges > MAX_BINNED_EDGES);
    // A schedule that takes notes has every draw come this way.
    binning.add(shape, placement, schedule.note ? 0 : MAX_DRAWS - open.drawCount - 1);
    schedule.note?.(open.drawCount, {
      firstStrip: firstStripOf(placement),
      lastStrip: lastStripOf(placement),
      binnedEdges,
    });
    return calls.addDraw(this.openAddress, placement.address, flags, binnedEdges);
  }

  /** A batch that has no more than a clear of this surface goes on. */
  private begin(state: DrawState, shape: Shape, isHuge: boolean): void {
    const { recorded, open } = this;
    const surface = onDevice(state.surface);
    const { plotter } = state;
    if (surface !== this.surface || recorded.plotter || isHuge) this.submit();
    this.openAddress = open.at(this.queue.memory.allocate(OpenBatch.BYTES)).address | 0;
    open.binnedEdges = open.drawCount = 0;
    open.draws = recorded.draws = this.queue.memory.allocate(MAX_DRAWS * Draw.BYTES);
    this.binning.begin(surface.plan, plotter.sampleShift, shape.edgeCount);
    this.surface = recorded.surface = surface;
    recorded.plotter = plotter;
    this.isHuge = isHuge;
  }

  private readonly end = (): void => {
    const { recorded, open } = this;
    if (recorded.plotter) {
      recorded.drawCount = open.drawCount;
      recorded.binnedEdges = open.binnedEdges;
    }
    try {
      if (recorded.drawCount > 0 || recorded.clears) this.launch();
    } catch (error) {
      throw error instanceof OutOfDeviceMemory && !this.isHuge ? new DrawsLost(error.message) : error;
    } finally {
      this.surface = undefined;
      this.isHuge = false;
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
