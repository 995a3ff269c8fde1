// The Renderer that draws on a simulated GP-GPU. It places each draw, tessellates it, adds it to a batch and shades it.
import type { Matrix } from '../geometry/matrix.js';
import type { StrokeStyle } from '../geometry/stroke-style.js';
import { Device } from '../gpgpu-sim/device.js';
import type { MachineOptions } from '../gpgpu-sim/machine.js';
import type { Draw } from '../kernels/generated/layouts.js';
import { FillRule } from '../kernels/shared/modes.js';
import { DrawFlags } from '../kernels/shared/tiles.js';
import { Batch } from './batches/batch.js';
import { blit, blitTint } from './images/blit.js';
import { CacheMemory } from './memory/cache-memory.js';
import { Clipping } from './clipping/clipping.js';
import { storedColour, TRANSPARENT } from './colour.js';
import { CommandQueue } from './memory/command-queue.js';
import { type DeviceImage, DeviceImages } from './images/device-images.js';
import { DeviceMasks } from './clipping/device-masks.js';
import type { DrawState } from './draw-state.js';
import { evictImageCopies } from './images/image-copies.js';
import { ImageOutline } from './shapes/image-outline.js';
import { DeviceFilters } from './filters/device-filters.js';
import { MaskDraws } from './clipping/mask-draws.js';
import { cacheOwners, retryWithRoom, withRoom } from './memory/out-of-memory.js';
import type { Paint } from './shading/paint.js';
import type { Path } from './shapes/path.js';
import { IDENTITY, processRegion } from './batches/placement.js';
import { Zone } from './shared/zones.js';
import { kernelRuntime } from './program.js';
import { covers, intersect } from './rects.js';
import type { HostPixels, Rect, Renderer, RenderStatistics, Surface, SurfaceShape } from './renderer.js';
import { createSchedule, type ScheduleOptions } from './schedules/options.js';
import type { Schedule } from './schedules/schedule.js';
import { isSolid, Shading, solidColour } from './shading/shading.js';
import { NO_RECORD, Shape } from './shapes/shape.js';
import { Shapes } from './shapes/shapes.js';
import { DeviceSurface, onDevice } from './surface.js';

const imageOutline = new ImageOutline();

class DeviceRenderer implements Renderer {
  readonly images = new DeviceImages(this);
  readonly filters = new DeviceFilters(this);
  readonly masks: DeviceMasks;
  private readonly batch: Batch;
  private readonly cache: CacheMemory;
  private readonly shapes: Shapes;
  private readonly shading: Shading;
  private readonly clipping: Clipping;
  private readonly placement = processRegion().draw;

  constructor(
    readonly queue: CommandQueue,
    schedule: Schedule,
  ) {
    this.batch = new Batch(queue, schedule);
    this.cache = new CacheMemory(queue);
    this.shapes = new Shapes(queue, this.cache);
    this.shading = new Shading(queue, this.cache);
    this.clipping = new Clipping(queue);
    this.masks = new DeviceMasks(this, new MaskDraws(queue, this.batch, this.shapes));
    cacheOwners.add(this);
  }

  createSurface(shape: SurfaceShape): Surface {
    const surface = this.withMemory(() => new DeviceSurface(this.queue.gpu, shape));
    this.batch.clear(surface, storedColour(shape.format, 0, 0, 0, 0));
    return surface;
  }

  destroySurface(surface: Surface): void {
    this.images.destroy(surface);
  }

  clear(state: DrawState, area: Rect): void {
    const surface = onDevice(state.surface);
    const { clearColour } = state;
    const colour = storedColour(surface.format, clearColour[0], clearColour[1], clearColour[2], clearColour[3]);
    const { region } = surface;
    if (covers(area, region) && (state.activeScissor?.holds(region) ?? true)) this.batch.clear(surface, colour);
    else this.clearPart(state, intersect(area, region), colour);
  }

  fillPath(state: DrawState, path: Path): void {
    this.drawPath(state, path, undefined);
  }

  strokePath(state: DrawState, path: Path): void {
    if (state.stroke.width > 0) this.drawPath(state, path, state.stroke);
  }

  readPixels(surface: Surface, area: Rect, to: HostPixels): void {
    this.images.read(onDevice(surface), area, to);
  }

  drawImage(state: DrawState, image: DeviceImage, toSurface: Matrix): void {
    const surface = onDevice(state.surface);
    const tint = this.batch.isFor(surface) ? undefined : blitTint(state, image, toSurface);
    if (tint === undefined) {
      this.withMemory(() => this.recordImage(state, image, toSurface));
    } else {
      this.flush();
      this.withMemory(() => blit(this.queue, surface, image, toSurface, tint));
    }
  }

  forgetPath(path: Path): void {
    this.shapes.forget(path);
  }

  forgetPaint(paint: Paint): void {
    this.shading.gradients.forget(paint);
  }

  flush(): void {
    this.batch.submit();
  }

  finish(): void {
    this.batch.submit();
    this.queue.finish();
  }

  statistics(): RenderStatistics {
    this.finish();
    const { gpu } = this.queue;
    return { workItemsPerCore: gpu.workItemsPerCore(), timing: gpu.timing() };
  }

  close(): void {
    cacheOwners.delete(this);
    this.queue.gpu.close();
  }

  withMemory<T>(action: () => T): T {
    return withRoom(action);
  }

  evictCaches(): void {
    this.batch.submit();
    evictImageCopies(this.queue.gpu.system, this.queue.memory);
    this.cache.evictAll();
  }

  /** `withMemory`, without the closure that it would cost each draw. */
  private drawPath(state: DrawState, path: Path, stroke: StrokeStyle | undefined): void {
    try {
      this.recordPath(state, path, stroke);
    } catch (error) {
      retryWithRoom(error, this.recordPath.bind(this, state, path, stroke));
    }
  }

  private recordPath(state: DrawState, path: Path, stroke: StrokeStyle | undefined): void {
    const { batch, shading } = this;
    const shapeRecord = this.shapes.latestRecord(path, stroke);
    const flags = stroke !== undefined || state.fillRule === FillRule.NonZero ? DrawFlags.NonZero : 0;
    const paint = stroke === undefined ? state.fillPaint : state.strokePaint;
    const solid = isSolid(state, paint);
    const colour = solid ? solidColour(state, paint) : TRANSPARENT;
    const isAdded = shapeRecord !== NO_RECORD && batch.addUnplaced(state, shapeRecord, flags, colour);
    if (isAdded && solid) return;
    if (!isAdded && !this.addPath(state, path, stroke, flags)) return;
    const toUser = stroke === undefined ? state.fillPaintToUser : state.strokePaintToUser;
    if (solid) shading.shadeSolid(batch.tally, colour);
    else if (!shading.shadeByRamp(batch.tally, state, paint, toUser)) this.shadeGenerally(state, paint, toUser);
    batch.settle();
  }

  private shadeGenerally(state: DrawState, paint: Paint, paintToUser: Matrix): void {
    const { draw } = this.batch;
    this.shading.general.shadePath(draw, state, paint, paintToUser);
    this.batch.notePipeline(draw);
  }

  /** False if nothing of it shows. */
  private addPath(state: DrawState, path: Path, stroke: StrokeStyle | undefined, flags: number): boolean {
    const { placement, shapes } = this;
    if (this.cache.overBudget) this.evictCaches();
    if (shapes.place(placement, state, path, stroke) === Zone.Outside || !this.admit(state, state.masking))
      return false;
    const shape = shapes.placed(placement, state, path, stroke);
    if (shape.edgeCount > 0) this.add(state, shape, flags);
    shapes.release(placement, shape);
    return shape.edgeCount > 0;
  }

  /** Clips the draw that has been placed. False if none of it is left. */
  private admit(state: DrawState, masking: boolean): boolean {
    this.clipping.needed = false;
    return (!state.scissoring && !masking) || this.clip(state, masking);
  }

  private clip(state: DrawState, masking: boolean): boolean {
    const { clipping } = this;
    if (!clipping.admit(onDevice(state.surface), this.placement, state.activeScissor)) return false;
    return !masking || this.masks.draws.restrict(clipping, state);
  }

  /** Adds the draw that has been admitted. It paints nothing until it has been shaded. */
  private add(state: DrawState, shape: Shape, flags: number): Draw {
    const { placement, clipping } = this;
    return this.batch.add(state, shape, placement, flags, clipping.needed ? clipping : undefined);
  }

  private recordImage(state: DrawState, image: DeviceImage, toSurface: Matrix): void {
    const { batch, placement, shapes } = this;
    const surface = onDevice(state.surface);
    if (!imageOutline.trace(image, toSurface, surface)) return;
    if (placement.place(state, IDENTITY, imageOutline.bounds) === Zone.Outside) return;
    if (!this.admit(state, state.masking)) return;
    const outline = imageOutline.polygons();
    if (outline.edgeCount === 0) return;
    const shape = shapes.upload(new Shape(), outline);
    const draw = this.add(state, shape, 0);
    shapes.discard(shape);
    this.shading.general.shadeImage(draw, state, image, toSurface);
    batch.notePipeline(draw);
    batch.settle();
  }

  /** As a draw, so that it need not end the batch. */
  private clearPart(state: DrawState, area: Rect | undefined, colour: number): void {
    if (area === undefined) return;
    this.withMemory(() => {
      const shape = this.shapes.rectangle(this.placement, state, area);
      if (!this.admit(state, false)) return;
      this.shading.replace(this.add(state, shape, 0), colour);
      this.batch.settle();
    });
  }
}

export function createRenderer(options: MachineOptions & ScheduleOptions): Renderer {
  const schedule = createSchedule(options);
  const gpu = withRoom(() => new Device(kernelRuntime(), options));
  return new DeviceRenderer(new CommandQueue(gpu), schedule);
}
