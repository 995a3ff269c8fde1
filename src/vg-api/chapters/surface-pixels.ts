import { hostPixels, requireArea } from '../arguments.js';
import { Chapter } from '../chapter.js';
import type { Enum } from '../constants.js';

/** Section 10.9: the pixels of the drawing surface. */
export class SurfacePixelCalls extends Chapter {
  /**
   * Copies a rectangle of the surface into `data`, converted to `dataFormat`, and waits for all drawing to do so.
   * Rows are `dataStride` bytes apart, the bottom one first; a negative stride puts the top one first. Pixels that lie
   * outside the context's region are left as they were.
   */
  readPixels(
    data: ArrayBufferView,
    dataStride: number,
    dataFormat: Enum<'VGImageFormat'>,
    sx: number,
    sy: number,
    width: number,
    height: number,
  ): void {
    const { renderer, draw } = this.state;
    const area = requireArea(sx, sy, width, height);
    renderer.readPixels(draw.surface, area, hostPixels(data, dataStride, dataFormat, area));
  }
}
