// Source-over of an image that is only moved by whole pixels, straight from its rows to the surface's. It gives the
// pixels that a batch would, without the turn into a tile's columns and back, so it pays when no tile is in use anyway.
import type { Matrix } from '../../geometry/matrix.js';
import { LocalLayout } from '../../gpgpu-sim/local-layout.js';
import { Blit } from '../../kernels/generated/layouts.js';
import { Blend } from '../../kernels/shared/modes.js';
import { imageTint, takesBytes } from '../shading/arithmetic.js';
import type { CommandQueue } from '../memory/command-queue.js';
import { launchRows, rowsOf, runCapacity } from './conversion.js';
import type { DeviceImage, DevicePixels } from './device-images.js';
import type { DrawState } from '../draw-state.js';
import { intersect, moved } from '../rects.js';
import { copyRaster } from './transfers.js';

/** Smaller images come in crowds, as glyphs and sprites do, and are better off in one batch. */
const FEWEST_PIXELS = 48 * 48;
const WHITE = -1;

function movesByWholePixels({ sx, shy, w0, shx, sy, w1, tx, ty, w2 }: Matrix): boolean {
  const moves = sx === 1 && sy === 1 && w2 === 1 && shy === 0 && shx === 0 && w0 === 0 && w1 === 0;
  return moves && Number.isInteger(tx) && Number.isInteger(ty);
}

/** The tint to blit with, or undefined if the draw is more than a blit. */
export function blitTint(state: DrawState, image: DeviceImage, toSurface: Matrix): number | undefined {
  const plain = state.blend === Blend.SrcOver && !state.masking && !state.scissoring && movesByWholePixels(toSurface);
  const suits = takesBytes(state) && state.surface.format.bitsPerPixel === 32;
  return plain && suits && image.width * image.height >= FEWEST_PIXELS ? imageTint(state, image.format) : undefined;
}

export function blit(
  queue: CommandQueue,
  to: DevicePixels,
  image: DeviceImage,
  { tx, ty }: Matrix,
  tint: number,
): void {
  const part = intersect(moved(image.region, tx, ty), to.region);
  if (part === undefined) return;
  const area = moved(part, -to.region.x, -to.region.y);
  to.copies.invalidate();
  if (tint === WHITE && !image.format.hasAlpha) {
    copyRaster(queue, to.raster, area, image.raster, part.x - tx, part.y - ty);
    return;
  }
  const job = new Blit(queue.gpu.memory, queue.memory.allocate(Blit.BYTES));
  job.source = rowsOf(image.raster, part.x - tx, part.y - ty).address;
  job.sourceStride = image.raster.stride;
  job.target = rowsOf(to.raster, area.x, area.y).address;
  job.targetStride = to.raster.stride;
  job.tint = tint;
  job.straight = Number(image.format.straight);
  const local = new LocalLayout(queue.gpu.machine, 'blitPixels');
  local.allocate('its arguments', Blit.BYTES);
  job.runLength = runCapacity(local);
  job.input = local.allocate('source pixels', 4 * job.runLength);
  job.below = local.allocate("the surface's pixels", 4 * job.runLength);
  job.output = local.allocate('blended pixels', 4 * job.runLength);
  launchRows(queue, 'blitPixels', job, area.width, area.height);
  queue.advance();
}
