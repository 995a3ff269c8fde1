import { hostPixels, requireArea, toInt } from '../arguments.js';
import { Chapter } from '../chapter.js';
import type { Enum } from '../constants.js';
import type { VGImage } from '../handles.js';
import { usableImage } from '../objects/image.js';

/** Sections 10.9 and 10.10: the pixels of the drawing surface. Writes are scissored, but not masked or blended. */
export class SurfacePixelCalls extends Chapter {
  /** Copies a rectangle of `src`, from (`sx`, `sy`), to (`dx`, `dy`) of the surface. */
  setPixels(dx: number, dy: number, src: VGImage, sx: number, sy: number, width: number, height: number): void {
    const { renderer, objects, draw } = this.state;
    const { pixels } = usableImage(objects, src, 'src');
    renderer.images.copyToSurface(draw, requireArea(dx, dy, width, height), pixels, toInt(sx), toInt(sy));
  }

  /** Copies `data`, laid out as for `readPixels`, to a rectangle of the surface. */
  writePixels(
    data: ArrayBufferView,
    dataStride: number,
    dataFormat: Enum<'VGImageFormat'>,
    dx: number,
    dy: number,
    width: number,
    height: number,
  ): void {
    const { renderer, draw } = this.state;
    const area = requireArea(dx, dy, width, height);
    renderer.images.writeToSurface(draw, area, hostPixels(data, dataStride, dataFormat, area));
  }

  /** Copies a rectangle of the surface, from (`sx`, `sy`), to (`dx`, `dy`) of `dst`. */
  getPixels(dst: VGImage, dx: number, dy: number, sx: number, sy: number, width: number, height: number): void {
    const { renderer, objects, draw } = this.state;
    const { pixels } = usableImage(objects, dst, 'dst');
    renderer.images.copy(pixels, requireArea(dx, dy, width, height), draw.surface, toInt(sx), toInt(sy));
  }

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

  /** Copies a rectangle of the surface from (`sx`, `sy`) to (`dx`, `dy`). The two may overlap. */
  copyPixels(dx: number, dy: number, sx: number, sy: number, width: number, height: number): void {
    const { renderer, draw } = this.state;
    renderer.images.copyToSurface(draw, requireArea(dx, dy, width, height), draw.surface, toInt(sx), toInt(sy));
  }
}
