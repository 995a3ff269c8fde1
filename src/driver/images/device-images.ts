// Images in system memory, and the copies between them, surfaces and the caller.
import type { Matrix } from '../../geometry/matrix.js';
import { storedColour } from '../colour.js';
import type { CommandQueue } from '../memory/command-queue.js';
import type { DrawState } from '../draw-state.js';
import type { Image, ImageRenderer } from './image.js';
import type { PixelFormat } from '../pixel-format.js';
import type { Raster } from '../raster.js';
import { enclosing, intersect, moved } from '../rects.js';
import type { HostPixels, Rect, Surface, SurfaceShape } from '../renderer.js';
import { DeviceSurface, onDevice } from '../surface.js';
import type { ImageCopies } from './image-copies.js';
import { copyRaster, fillRaster, readRaster, writeRaster } from './transfers.js';

/** Destroyed images may hold this much until the draws that use them are done. */
const MOST_HELD_BYTES = 64 << 20;

/** A surface or an image as the device has it: the raster holds its region. */
export interface DevicePixels extends Surface {
  readonly raster: Raster;
  /** Shared by an image and all its relatives. */
  readonly copies: ImageCopies;
}

export type DeviceImage = Image & DevicePixels;

/** What images need from the rest of the driver. */
export interface Drawing {
  readonly queue: CommandQueue;
  /** Launches the recorded draws, so that what is launched next comes after them. */
  flush(): void;
  drawImage(state: DrawState, image: DeviceImage, toSurface: Matrix): void;
  /** Runs an action that allocates, and again after making room if there was none. */
  withMemory<T>(action: () => T): T;
}

/** From surface coordinates to those of the raster. */
function inRaster({ region }: DevicePixels, area: Rect): Rect {
  return moved(area, -region.x, -region.y);
}

/** What the region and the scissor leave of `area`. */
function writableParts({ surface, activeScissor }: DrawState, area: Rect): Rect[] {
  const part = intersect(area, surface.region);
  return part === undefined ? [] : (activeScissor?.partsOf(part) ?? [part]);
}

export class DeviceImages implements ImageRenderer {
  constructor(private readonly drawing: Drawing) {}

  create(format: PixelFormat, width: number, height: number, allowedQualities: number): DeviceImage {
    const shape = { width, height, format, region: { x: 0, y: 0, width, height } };
    const pixels = this.drawing.withMemory(() => new DeviceSurface(this.drawing.queue.gpu, shape, true));
    const image = Object.assign(pixels, { allowedQualities });
    if (format.missing !== 0) this.transfer((queue) => fillRaster(queue, image.raster, image.region, format.missing));
    return image;
  }

  child({ raster: whole, format, allowedQualities, copies }: DeviceImage, { x, y, width, height }: Rect): DeviceImage {
    const raster = { ...whole, address: whole.address + y * whole.stride + 4 * x, width, height };
    return { width, height, format, region: { x: 0, y: 0, width, height }, allowedQualities, raster, copies };
  }

  asRegion(image: DeviceImage, shape: SurfaceShape): Surface {
    return new DeviceSurface(this.drawing.queue.gpu, shape, true, onDevice(image));
  }

  destroy(pixels: Surface): void {
    const { memory } = this.drawing.queue;
    onDevice(pixels).free(memory);
    if (memory.heldBytes > MOST_HELD_BYTES) this.transfer((queue) => queue.finish());
  }

  clear(image: DeviceImage, area: Rect, [red, green, blue, alpha]: readonly number[]): void {
    const part = intersect(area, image.region);
    const colour = storedColour(image.format, red, green, blue, alpha);
    if (part) this.change(image, (queue) => fillRaster(queue, image.raster, part, colour));
  }

  read(from: DevicePixels, area: Rect, to: HostPixels): void {
    const part = intersect(area, from.region);
    if (!part) return;
    this.transfer((queue) =>
      readRaster(queue, from.raster, inRaster(from, part), to, part.x - area.x, part.y - area.y),
    );
  }

  write(to: DevicePixels, area: Rect, from: HostPixels, within = to.region): void {
    const part = intersect(area, within);
    if (!part) return;
    this.change(to, (queue) =>
      writeRaster(queue, to.raster, inRaster(to, part), from, part.x - area.x, part.y - area.y),
    );
  }

  copy(to: DevicePixels, area: Rect, from: DevicePixels, x: number, y: number, within = to.region): void {
    const source = moved(from.region, area.x - x, area.y - y);
    const part = intersect(intersect(area, within), source);
    if (!part) return;
    this.change(to, (queue) =>
      copyRaster(queue, to.raster, inRaster(to, part), from.raster, part.x - source.x, part.y - source.y),
    );
  }

  writeToSurface(state: DrawState, area: Rect, from: HostPixels): void {
    for (const part of writableParts(state, area)) this.write(state.surface as DevicePixels, area, from, part);
  }

  copyToSurface(state: DrawState, area: Rect, from: DevicePixels, x: number, y: number): void {
    const to = state.surface as DevicePixels;
    const parts = writableParts(state, area);
    if (from !== to || parts.length < 2) {
      for (const part of parts) this.copy(to, area, from, x, y, part);
      return;
    }
    // One part may overwrite what a later one reads.
    const bounds = parts.reduce(enclosing);
    const source = intersect(moved(bounds, x - area.x, y - area.y), from.region);
    if (source === undefined) return;
    const spare = this.create(from.format, source.width, source.height, 0);
    try {
      this.copy(spare, spare.region, from, source.x, source.y);
      this.copyToSurface(state, area, spare, x - source.x, y - source.y);
    } finally {
      this.destroy(spare);
    }
  }

  draw(state: DrawState, image: DeviceImage, toSurface: Matrix): void {
    this.drawing.drawImage(state, image, toSurface);
  }

  private change({ copies }: DevicePixels, work: (queue: CommandQueue) => void): void {
    copies.invalidate();
    this.transfer(work);
  }

  /** Comes after the recorded draws. It needs little memory, and works even when there is none left. */
  private transfer(work: (queue: CommandQueue) => void): void {
    this.drawing.flush();
    this.drawing.queue.withReserve(work);
  }
}
