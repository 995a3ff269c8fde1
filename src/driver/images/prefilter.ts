// Copies of images to sample from: filtered to the size at which they are drawn, so that shrinking does not alias; or
// repeated, so that a small pattern's edges are seldom met.
import { LaunchFlags } from '../../gpgpu-sim/device.js';
import type { Heap } from '../../gpgpu-sim/heap.js';
import { LocalLayout } from '../../gpgpu-sim/local-layout.js';
import { VECTOR_BYTES } from '../../gpgpu-sim/machine.js';
import { Shrinking } from '../../kernels/generated/layouts.js';
import { SHRINK_BAND, TENT_PEAK } from '../../kernels/shared/pixels.js';
import type { CommandMemory } from '../memory/command-memory.js';
import type { CommandQueue } from '../memory/command-queue.js';
import { convertRows, rowsOf } from './conversion.js';
import type { DeviceImage } from './device-images.js';
import { premultipliedFormat } from '../pixel-format.js';
import type { Raster } from '../raster.js';
import { evictImageCopies, type Grain, type ImageCopies, type ImageCopy } from './image-copies.js';

const PIXELS_WORTH_SHARING = 1 << 14;

/** Reading between a copy's pixels blurs it as much again as shrinking did. A fine copy has twice as many each way. */
const FINENESS = 2;
/** Past this, the memory matters more. */
const MOST_FINE_PIXELS = 1 << 24;

const SHORTEST_PERIOD = 128;
const MOST_REPEATED_PIXELS = 1 << 16;

const padded = (side: number): number => Math.ceil(side / SHRINK_BAND) * SHRINK_BAND;

export class Prefilter {
  private faultsSeen = 0;

  constructor(private readonly queue: CommandQueue) {}

  /**
   * For showing at `width` by `height`. It `wraps` if its opposite edges will meet. It is premultiplied, and good at least
   * until the end of the batch.
   */
  shrunk({ raster, copies }: DeviceImage, width: number, height: number, wanted: Grain, wraps: boolean): Raster {
    const fineWidth = Math.min(FINENESS * width, raster.width);
    const fineHeight = Math.min(FINENESS * height, raster.height);
    const grain = fineWidth * fineHeight <= MOST_FINE_PIXELS ? wanted : 'plain';
    const kept = this.find(copies, raster, grain);
    if (kept?.shownWidth === width && kept.shownHeight === height && kept.wraps === wraps) return kept;
    const { gpu, memory } = this.queue;
    const turned = this.shrinkAndTranspose(raster, height, grain === 'fine' ? fineHeight : height, wraps, memory);
    const pixels = this.shrinkAndTranspose(turned, width, grain === 'fine' ? fineWidth : width, wraps, gpu.system);
    const copy = { ...pixels, shownWidth: width, shownHeight: height, grain, wraps };
    copies.keep(raster, copy, memory);
    return copy;
  }

  /** The same pattern as `raster`, which is the image's or a shrunk copy's, with sides that are long enough. */
  repeated({ copies }: DeviceImage, raster: Raster, widthOnly: boolean): Raster {
    const width = raster.width * Math.ceil(SHORTEST_PERIOD / raster.width);
    const height = raster.height * (widthOnly ? 1 : Math.ceil(SHORTEST_PERIOD / raster.height));
    if (width * height > MOST_REPEATED_PIXELS || width * height === raster.width * raster.height) return raster;
    const kept = this.find(copies, raster, 'plain');
    if (kept?.width === width && kept.height === height) return kept;

    const { queue } = this;
    const bytes = 4 * width * height;
    const copy = {
      ...raster,
      address: queue.gpu.system.allocate(bytes),
      stride: 4 * width,
      width,
      height,
      shownWidth: raster.width,
      shownHeight: raster.height,
      grain: 'plain' as const,
      wraps: true,
      bytes,
    };
    const corner = rowsOf(copy, 0, 0);
    convertRows(queue, rowsOf(raster, 0, 0), corner, raster.width, raster.height);
    for (let x = raster.width; x < width; x *= 2)
      convertRows(queue, corner, rowsOf(copy, x, 0), Math.min(x, width - x), raster.height);
    for (let y = raster.height; y < height; y *= 2)
      convertRows(queue, corner, rowsOf(copy, 0, y), width, Math.min(y, height - y));
    copies.keep(raster, copy, queue.memory);
    return copy;
  }

  /** A copy from before a fault may never have been written. */
  private find(copies: ImageCopies, original: Raster, grain: Grain): ImageCopy | undefined {
    const { gpu, memory } = this.queue;
    if (this.faultsSeen !== gpu.faults) evictImageCopies(gpu.system, memory);
    this.faultsSeen = gpu.faults;
    return copies.find(original, grain);
  }

  /** Filters columns for showing at `shownLength`, and keeps `length` pixels of each. */
  private shrinkAndTranspose(
    from: Raster,
    shownLength: number,
    length: number,
    wraps: boolean,
    home: CommandMemory | Heap,
  ): Raster & Pick<ImageCopy, 'bytes'> {
    const { gpu, memory } = this.queue;
    new LocalLayout(gpu.machine, 'shrinkColumns').allocate(
      'its job and a band',
      Shrinking.BYTES + (1 + 2 * SHRINK_BAND) * VECTOR_BYTES,
    );
    const stride = 4 * padded(length);
    const bytes = stride * padded(from.width);
    const address = home.allocate(bytes);
    const job = new Shrinking(gpu.memory, memory.allocate(Shrinking.BYTES));
    job.spacing = from.height / length;
    job.radius = from.height / shownLength;
    job.step = Math.ceil(TENT_PEAK / job.radius);
    job.source = from.address;
    job.sourceStride = from.stride;
    job.target = address;
    job.targetStride = stride;
    job.columns = from.width;
    job.length = from.height;
    job.shrunkLength = length;
    job.straight = Number(from.format.straight);
    job.wraps = Number(wraps);
    const flags = from.width * from.height < PIXELS_WORTH_SHARING ? LaunchFlags.Small : LaunchFlags.None;
    gpu.launch('shrinkColumns', job.address, padded(length) / SHRINK_BAND, flags);
    return {
      address,
      stride,
      width: length,
      height: from.width,
      format: premultipliedFormat(from.format.linear),
      packed565: false,
      bytes,
    };
  }
}
