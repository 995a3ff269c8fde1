// Launches the kernel that combines a rectangle of a mask with other values.
import { LaunchFlags } from '../../gpgpu-sim/device.js';
import { LocalLayout } from '../../gpgpu-sim/local-layout.js';
import { MaskJob } from '../../kernels/generated/layouts.js';
import { MASK_COLUMN_BYTES, type MaskOperation, MaskSource } from '../../kernels/shared/masks.js';
import { STRIP_ROWS } from '../../kernels/shared/tiles.js';
import type { CommandQueue } from '../memory/command-queue.js';
import type { DeviceMask } from './device-mask.js';
import type { Raster } from '../raster.js';
import type { Rect } from '../renderer.js';

/** Longer runs would spill from the host's first-level cache. */
const LONGEST_RUN = 512;
const PIXELS_WORTH_SHARING = 1 << 18;
const IMAGE_COLUMN_BYTES = 4 * STRIP_ROWS;

/** Values that start at the lower left corner of the rectangle. */
export type MaskValues = Pick<MaskJob, 'sourceKind' | 'source' | 'sourceStride' | 'detail'>;

export function constantValues(value: number): MaskValues {
  return { sourceKind: MaskSource.Constant, source: 0, sourceStride: 0, detail: value };
}

export function maskValues({ address, padded, stride }: DeviceMask, x: number, y: number): MaskValues {
  const source = address + Math.floor((y - padded.y) / STRIP_ROWS) * stride + (x - padded.x) * MASK_COLUMN_BYTES;
  return { sourceKind: MaskSource.Mask, source, sourceStride: stride, detail: y % STRIP_ROWS };
}

/** Alpha, or failing that, red or luminance. */
export function imageValues({ address, stride, format }: Raster, x: number, y: number): MaskValues {
  const source = address + y * stride + 4 * x;
  return { sourceKind: MaskSource.Image, source, sourceStride: stride, detail: format.hasAlpha ? 3 : 0 };
}

/** `area` lies inside the mask. No draws may be waiting to be launched. */
export function launchMaskJob(
  queue: CommandQueue,
  to: DeviceMask,
  area: Rect,
  operation: MaskOperation,
  values: MaskValues,
): void {
  const { gpu } = queue;
  const job = new MaskJob(gpu.memory, queue.memory.allocate(MaskJob.BYTES));
  const bottom = area.y - to.padded.y;
  job.sourceKind = values.sourceKind;
  job.source = values.source;
  job.sourceStride = values.sourceStride;
  job.detail = values.detail;
  job.operation = operation;
  job.target = to.address + (area.x - to.padded.x) * MASK_COLUMN_BYTES;
  job.targetStride = to.stride;
  job.width = area.width;
  job.bottom = bottom;
  job.top = bottom + area.height;

  const local = new LocalLayout(gpu.machine, 'combineMask');
  local.allocate('its job', MaskJob.BYTES);
  const fitting = local.freeBytes / (IMAGE_COLUMN_BYTES + 2 * MASK_COLUMN_BYTES);
  const runLength = (job.runLength = Math.max(4, Math.min(LONGEST_RUN, fitting) & -4));
  job.sourceBuffer = local.allocate('source pixels', runLength * IMAGE_COLUMN_BYTES);
  job.valueBuffer = local.allocate('their values', runLength * MASK_COLUMN_BYTES);
  job.targetBuffer = local.allocate('the mask', runLength * MASK_COLUMN_BYTES);

  const strips = Math.ceil(job.top / STRIP_ROWS) - Math.floor(bottom / STRIP_ROWS);
  const flags = area.width * area.height < PIXELS_WORTH_SHARING ? LaunchFlags.Small : LaunchFlags.None;
  gpu.launch('combineMask', job.address, strips, flags);
  queue.advance();
}
