// Launches the pixel transfer kernel between two sets of rows in device memory.
import { LaunchFlags } from '../../gpgpu-sim/device.js';
import { LocalLayout } from '../../gpgpu-sim/local-layout.js';
import { type Blit, Conversion, PixelRows } from '../../kernels/generated/layouts.js';
import { Recolouring } from '../../kernels/shared/pixels.js';
import type { CommandQueue } from '../memory/command-queue.js';
import type { PixelFormat } from '../pixel-format.js';
import type { Kernel } from '../program.js';
import type { Raster } from '../raster.js';

/** Rows of pixels in device memory. */
export interface DeviceRows {
  readonly address: number;
  readonly stride: number;
  readonly format: PixelFormat;
  /** Stored pixels, as in a raster, rather than the format's own words. */
  readonly stored: boolean;
  /** How many pixels come before each source row's first one, in the same byte. */
  readonly skipped?: number;
}

const ARGUMENT_BYTES = Conversion.BYTES + 2 * PixelRows.BYTES;
const STORED_SHIFTS = 0x18100800;
const EIGHT_BITS_EACH = 0xffffffff;
/** Longer runs would spill from the host's first-level cache. */
const LONGEST_RUN = 2048;
const PIXELS_PER_ITEM = 8192;
const PIXELS_WORTH_SHARING = 1 << 16;

/** A raster's rows, from pixel (x, y). */
export function rowsOf(raster: Raster, x: number, y: number): DeviceRows {
  const { stride, format, packed565 } = raster;
  return { address: raster.address + y * stride + x * (packed565 ? 2 : 4), stride, format, stored: !packed565 };
}

function chooseRecolouring(source: DeviceRows, target: DeviceRows): Recolouring {
  const from = source.format;
  const to = target.format;
  // Packing rounds 8-bit channels to fewer. A second rounding, or none, would not be exact.
  const depthsSuit =
    to.maxima === from.maxima || to.maxima === EIGHT_BITS_EACH || (from.maxima === EIGHT_BITS_EACH && !target.stored);
  // Black and white are the same in every space.
  const spaceless = !from.hasColour || !to.hasColour || from.bitsPerPixel === 1;
  const spacesSuit = spaceless || (from.linear === to.linear && (from.luminance || !to.luminance));
  if (!depthsSuit || !spacesSuit) return Recolouring.General;
  if (!from.hasAlpha || !to.hasColour) return Recolouring.None;
  if (from.premultiplied && to.premultiplied) return source.stored ? Recolouring.None : Recolouring.ClampToAlpha;
  if (from.premultiplied)
    return to.maxima === EIGHT_BITS_EACH ? Recolouring.Unpremultiply : Recolouring.GeneralUnlessOpaque;
  if (to.premultiplied) return from.maxima === EIGHT_BITS_EACH ? Recolouring.Premultiply : Recolouring.General;
  return Recolouring.None;
}

function describeRows(view: PixelRows, { address, stride, format, stored }: DeviceRows): void {
  view.start = address;
  view.stride = stride;
  view.bits = stored ? 32 : format.bitsPerPixel;
  view.traits = format.traits;
  view.maxima = format.maxima;
  view.missing = format.missing;
  view.shifts = stored ? STORED_SHIFTS : format.shifts;
}

/** How many stored pixels each of three buffers can hold: a multiple of 8. */
export function runCapacity({ freeBytes }: LocalLayout): number {
  return Math.max(16, Math.min(LONGEST_RUN, Math.floor(freeBytes / 12)) & ~7);
}

/** Shares the rows out in bands. */
export function launchRows(
  { gpu }: CommandQueue,
  kernel: Kernel,
  job: Conversion | Blit,
  width: number,
  height: number,
): void {
  const rowsPerItem = Math.ceil(PIXELS_PER_ITEM / width);
  job.width = width;
  job.height = height;
  job.rowsPerItem = rowsPerItem;
  const flags = width * height < PIXELS_WORTH_SHARING ? LaunchFlags.Small : LaunchFlags.None;
  gpu.launch(kernel, job.address, Math.ceil(height / rowsPerItem), flags);
}

/** The rows must not overlap. */
export function convertRows(
  queue: CommandQueue,
  from: DeviceRows,
  to: DeviceRows,
  width: number,
  height: number,
): void {
  const { gpu } = queue;
  const job = new Conversion(gpu.memory, queue.memory.allocate(ARGUMENT_BYTES));
  const rows = new PixelRows(gpu.memory, job.address + Conversion.BYTES);
  describeRows(rows, from);
  describeRows(rows.at(rows.address + PixelRows.BYTES), to);

  const local = new LocalLayout(gpu.machine, 'convertPixels');
  local.allocate('its arguments', ARGUMENT_BYTES);
  // Skipped pixels and overruns take up to a group of eight more than the run.
  const capacity = runCapacity(local);
  job.input = local.allocate('source pixels', 4 * capacity);
  job.stored = local.allocate('unpacked pixels', 4 * capacity);
  job.output = local.allocate('converted pixels', 4 * capacity);
  job.runLength = capacity - 8;

  job.skipped = from.skipped ?? 0;
  job.recolouring = chooseRecolouring(from, to);
  launchRows(queue, 'convertPixels', job, width, height);
}
