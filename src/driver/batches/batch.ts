// A batch: the draws recorded for one surface since the last flush. It decides when they are launched.
import { OutOfDeviceMemory } from '../../gpgpu-sim/errors.js';
import { Draw } from '../../kernels/generated/layouts.js';
import { Pipeline } from '../../kernels/shared/tiles.js';
import type { Clipping } from '../clipping/clipping.js';
import type { DrawState } from '../draw-state.js';
import type { CommandQueue } from '../memory/command-queue.js';
import { DrawsLost } from '../memory/out-of-memory.js';
import type { Schedule } from '../schedules/schedule.js';
import { flagsForWidth, type Shape } from '../shapes/shape.js';
import { MAX_BINNED_EDGES } from '../shared/batches.js';
import { type DeviceSurface, onDevice } from '../surface.js';
import { Binning } from './binning.js';
import type { Placement } from './placement.js';
import { RecordedBatch } from './recorded-batch.js';

// A batch also ends at one of these or `MAX_BINNED_EDGES`, so its memory is bounded and the cores start while the host records.
const MAX_DRAWS = 16_384;
const MAX_HELD_BYTES = 1 << 27;

export class Batch {
  /** Undefined while nothing is recorded. */
  private surface: DeviceSurface | undefined = undefined;
  /** A draw that passes `MAX_BINNED_EDGES` is a batch of its own: if there is no memory for it, it is the only one to fail. */
  private isHuge = false;
  private readonly binning: Binning;
  private readonly recorded: RecordedBatch;
  private readonly drawView: Draw;

  constructor(
    private readonly queue: CommandQueue,
    private readonly schedule: Schedule,
  ) {
    this.binning = new Binning(queue);
    this.recorded = new RecordedBatch(queue, this.binning);
    this.drawView = new Draw(queue.gpu.memory);
  }

  /** The address of its `Tally`, as a signed integer. WebAssembly finds the latest draw by it. */
  get tally(): number {
    return this.binning.tally.address | 0;
  }

  /** The latest that was added. */
  get draw(): Draw {
    const { draws, drawCount } = this.binning.tally;
    return this.drawView.at(draws + (drawCount - 1) * Draw.BYTES);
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
   * The short way, which leaves culling to the cores. It adds a draw of a `ShapeRecord`, in a straight `colour`; or else
   * returns false, if that is clipped, is at another scale, may leave the guard band, or does not fit the open work item.
   */
  addUnplaced(state: DrawState, shapeRecord: number, flags: number, colour: number): boolean {
    return !state.clips && this.isOpenFor(state) && this.binning.addUnplaced(state, shapeRecord, flags, colour);
  }

  /** Returns the placed shape's draw, with its clip if it has `clipping`. It is transparent, as clipping may fail. */
  add(state: DrawState, shape: Shape, placement: Placement, flags: number, clipping: Clipping | undefined): Draw {
    const binnedEdges = placement.binnedEdgesOf(shape);
    clipping?.narrow(placement);
    const allFlags = flags | flagsForWidth(placement.width);
    const fits = this.isOpenFor(state) && this.binning.addPlaced(shape, placement, binnedEdges, allFlags);
    if (!fits) this.makeRoomAndAdd(state, shape, placement, binnedEdges, allFlags);
    const { draw } = this;
    clipping?.apply(draw, onDevice(state.surface));
    return draw;
  }

  /** Follows the shading of a draw by `GeneralShading`, which may have found that it needs less. */
  notePipeline({ pipeline }: Draw): void {
    if (pipeline === (Pipeline.General as number)) this.recorded.general = true;
  }

  /** Follows a draw's shading. An unplaced draw is never huge, and may skip it. */
  settle(): void {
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
    binnedEdges: number,
    flags: number,
  ): void {
    const { binning, schedule } = this;
    const { tally } = binning;
    const joins =
      this.isOpenFor(state) &&
      tally.drawCount < MAX_DRAWS &&
      tally.binnedEdges + binnedEdges <= MAX_BINNED_EDGES &&
      binning.hasRoomFor(shape.edgeCount);
    if (!joins) this.begin(state, shape, binnedEdges > MAX_BINNED_EDGES);
    const { drawCount } = tally;
    // A schedule that takes notes has every draw come this way.
    binning.addAcrossItems(shape, placement, binnedEdges, flags, schedule.note ? 0 : MAX_DRAWS - drawCount - 1);
    schedule.note?.(drawCount, { firstStrip: placement.firstStrip, lastStrip: placement.lastStrip, binnedEdges });
  }

  /** A batch that has no more than a clear of this surface goes on. */
  private begin(state: DrawState, shape: Shape, isHuge: boolean): void {
    const { recorded } = this;
    const surface = onDevice(state.surface);
    const { plotter } = state;
    if (surface !== this.surface || recorded.plotter || isHuge) this.submit();
    recorded.draws = this.queue.memory.allocate(MAX_DRAWS * Draw.BYTES);
    this.binning.begin(surface, plotter.sampleShift, recorded.draws, shape.edgeCount);
    this.surface = recorded.surface = surface;
    recorded.plotter = plotter;
    this.isHuge = isHuge;
  }

  private readonly end = (): void => {
    const { recorded } = this;
    if (recorded.plotter) ({ binnedEdges: recorded.binnedEdges, drawCount: recorded.drawCount } = this.binning.tally);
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
