// Filtered copies of images at the size at which they are drawn, so that shrinking does not alias.
import { LaunchFlags } from '../gpgpu-sim/device.js';
import { LocalLayout } from '../gpgpu-sim/local-layout.js';
import { VECTOR_BYTES } from '../gpgpu-sim/machine.js';
import { Shrinking } from '../kernels/generated/layouts.js';
import { SHRINK_BAND } from '../kernels/shared/pixels.js';
import type { CommandQueue } from './command-queue.js';
import type { DeviceImage } from './device-images.js';
import { premultipliedFormat } from './pixel-format.js';
import type { Raster } from './raster.js';

const PIXELS_WORTH_SHARING = 1 << 14;

const padded = (side: number): number => Math.ceil(side / SHRINK_BAND) * SHRINK_BAND;

export class Shrinker {
  constructor(private readonly queue: CommandQueue) {}

  /** Premultiplied, and good until the end of the batch. It `wraps` if its opposite edges will meet. */
  shrunk({ raster }: DeviceImage, width: number, height: number, wraps: boolean): Raster {
    return this.shrinkAndTranspose(this.shrinkAndTranspose(raster, height, wraps), width, wraps);
  }

  private shrinkAndTranspose(from: Raster, length: number, wraps: boolean): Raster {
    const { gpu, memory } = this.queue;
    new LocalLayout(gpu.machine, 'shrinkColumns').allocate(
      'its job and a band',
      Shrinking.BYTES + (1 + 2 * SHRINK_BAND) * VECTOR_BYTES,
    );
    const stride = 4 * padded(length);
    const address = memory.allocate(stride * padded(from.width));
    const job = new Shrinking(gpu.memory, memory.allocate(Shrinking.BYTES));
    job.source = from.address;
    job.sourceStride = from.stride;
    job.target = address;
    job.targetStride = stride;
    job.columns = from.width;
    job.length = from.height;
    job.shrunkLength = length;
    job.straight = Number(!from.format.premultiplied);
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
    };
  }
}
