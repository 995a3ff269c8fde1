// Changes to a surface's mask that are draws, and so do not end the batch. A tile makes them in order with the rest.
import { MaskOperation } from '../../kernels/shared/masks.js';
import { FillRule } from '../../kernels/shared/modes.js';
import { DrawFlags, Pipeline } from '../../kernels/shared/tiles.js';
import type { Batch } from '../batches/batch.js';
import { Clipping } from './clipping.js';
import type { CommandQueue } from '../memory/command-queue.js';
import { type Fill, OPEN, SHUT } from './device-mask.js';
import type { DrawState } from '../draw-state.js';
import type { Path } from '../shapes/path.js';
import { type Placement, processRegion } from '../batches/placement.js';
import { Zone } from '../shared/zones.js';
import { covers, intersect } from '../rects.js';
import type { Rect } from '../renderer.js';
import type { Shape } from '../shapes/shape.js';
import type { Shapes } from '../shapes/shapes.js';
import { onDevice } from '../surface.js';

/** Where one draw lands. Rectangles have their own, since they are drawn while a path is in hand. */
interface Site {
  readonly placement: Placement;
  readonly clipping: Clipping;
}

export class MaskDraws {
  private readonly paths: Site;
  private readonly rects: Site;

  constructor(
    queue: CommandQueue,
    private readonly batch: Batch,
    private readonly shapes: Shapes,
  ) {
    this.paths = { placement: processRegion().draw, clipping: new Clipping(queue) };
    this.rects = { placement: processRegion().aside, clipping: new Clipping(queue) };
  }

  /** Fills with `SHUT` or `OPEN`. */
  filler(state: DrawState): Fill {
    return (area, value) => this.fillRect(state, onDevice(state.surface).mask.address, area, value);
  }

  /** Puts an admitted draw through the surface's mask. False if none of it is left. */
  restrict(clipping: Clipping, state: DrawState): boolean {
    const { mask } = onDevice(state.surface);
    const { stored } = mask;
    if (mask.background === SHUT) {
      if (!clipping.cutTo(stored)) return false;
    } else {
      if (stored === undefined) return true;
      const { window } = clipping;
      if (!intersect(stored, window)) return true;
      if (!covers(stored, window)) mask.store(window, this.filler(state));
    }
    clipping.maskBy(mask.address);
    return true;
  }

  combinePath(state: DrawState, operation: MaskOperation, path: Path, stroked: boolean): void {
    const { shapes, paths } = this;
    const { mask } = onDevice(state.surface);
    const stroke = stroked ? state.stroke : undefined;
    const replaces = operation === MaskOperation.Set || operation === MaskOperation.Intersect;
    const visible =
      (!stroke || stroke.width > 0) && shapes.place(paths.placement, state, path, stroke) !== Zone.Outside;
    if (!visible || !this.admit(state, operation)) {
      if (replaces) mask.reset(SHUT);
      return;
    }

    const shape = shapes.placed(paths.placement, state, path, stroke);
    const nonZero = stroked || state.fillRule === FillRule.NonZero;
    const { window } = paths.clipping;
    if (replaces) {
      // An intersection is the path drawn through the old mask, onto an empty one.
      const swaps = paths.clipping.isMasked;
      const target = swaps ? mask.spareAddress : mask.address;
      this.fillRect(state, target, window, SHUT);
      this.record(paths, state, shape, nonZero, target, OPEN);
      if (swaps) mask.swapStorage();
      mask.reset(SHUT, window);
    } else {
      mask.store(window, this.filler(state));
      this.record(paths, state, shape, nonZero, mask.address, operation === MaskOperation.Union ? OPEN : SHUT);
    }
    shapes.release(paths.placement, shape);
  }

  /** Leaves out what is scissored, and what the operation cannot change. */
  private admit(state: DrawState, operation: MaskOperation): boolean {
    const { placement, clipping } = this.paths;
    const surface = onDevice(state.surface);
    if (!clipping.admit(surface, placement, state.activeScissor)) return false;
    if (operation === MaskOperation.Intersect) return this.restrict(clipping, state);
    return !surface.mask.keepsBackground(operation) || clipping.cutTo(surface.mask.stored);
  }

  private fillRect(state: DrawState, target: number, area: Rect, value: number): void {
    const { placement, clipping } = this.rects;
    const surface = onDevice(state.surface);
    const shape = this.shapes.rectangle(placement, state, area);
    clipping.admit(surface, placement, undefined);
    clipping.cutTo(area);
    this.record(this.rects, state, shape, false, target, value);
  }

  /** Covered values of the mask at `target` move towards `value`. */
  private record(
    { placement, clipping }: Site,
    state: DrawState,
    shape: Shape,
    nonZero: boolean,
    target: number,
    value: number,
  ): void {
    if (shape.edgeCount === 0) return;
    const draw = this.batch.add(state, shape, placement, nonZero ? DrawFlags.NonZero : 0, clipping);
    draw.pipeline = Pipeline.Mask;
    draw.colour = value;
    draw.shader = target;
    this.batch.settle();
  }
}
