import { type Flag, hostPixels, requireArea, requireFormat, requireInside, requireSide, toInt } from '../arguments.js';
import { Chapter } from '../chapter.js';
import { type Bitfield, type Enum, VG } from '../constants.js';
import { illegalArgument } from '../errors.js';
import type { VGImage } from '../handles.js';
import { ImageObject, usableImage } from '../objects/image.js';

const ALL_QUALITIES = VG.IMAGE_QUALITY_NONANTIALIASED | VG.IMAGE_QUALITY_FASTER | VG.IMAGE_QUALITY_BETTER;

/** Sections 10.3 to 10.8: images. Pixel (0, 0) is the lower left one, and a rectangle may reach outside its image. */
export class ImageCalls extends Chapter {
  /** Makes an image whose channels are all zero. `allowedQuality` limits what `VG.IMAGE_QUALITY` can ask of it. */
  createImage(
    format: Enum<'VGImageFormat'>,
    width: number,
    height: number,
    allowedQuality: Bitfield<'VGImageQuality'>,
  ): VGImage {
    const { objects, renderer } = this.state;
    const pixels = renderer.images.create(
      requireFormat('format', format),
      requireSide('width', width),
      requireSide('height', height),
      requireQualities(allowedQuality),
    );
    return objects.add(ImageObject, new ImageObject(renderer.images, pixels)) as VGImage;
  }

  /** Ends an image's handle. Its children, and the paints and fonts that use it, keep its pixels. */
  destroyImage(image: VGImage): void {
    this.state.objects.destroy(ImageObject, image, 'image');
  }

  /** Sets a rectangle of an image to `VG.CLEAR_COLOR`. */
  clearImage(image: VGImage, x: number, y: number, width: number, height: number): void {
    const { objects, renderer, draw } = this.state;
    const { pixels } = usableImage(objects, image, 'image');
    renderer.images.clear(pixels, requireArea(x, y, width, height), draw.clearColour);
  }

  /** Copies `data` to a rectangle of an image. Rows are `dataStride` bytes apart, as for `readPixels`. */
  imageSubData(
    image: VGImage,
    data: ArrayBufferView,
    dataStride: number,
    dataFormat: Enum<'VGImageFormat'>,
    x: number,
    y: number,
    width: number,
    height: number,
  ): void {
    const { pixels } = usableImage(this.state.objects, image, 'image');
    const area = requireArea(x, y, width, height);
    this.state.renderer.images.write(pixels, area, hostPixels(data, dataStride, dataFormat, area));
  }

  /** Copies a rectangle of an image into `data`, as `readPixels` does one of the surface. */
  getImageSubData(
    image: VGImage,
    data: ArrayBufferView,
    dataStride: number,
    dataFormat: Enum<'VGImageFormat'>,
    x: number,
    y: number,
    width: number,
    height: number,
  ): void {
    const { pixels } = usableImage(this.state.objects, image, 'image');
    const area = requireArea(x, y, width, height);
    this.state.renderer.images.read(pixels, area, hostPixels(data, dataStride, dataFormat, area));
  }

  /** Makes an image that shares the pixels of a rectangle, which must lie inside `parent`. */
  childImage(parent: VGImage, x: number, y: number, width: number, height: number): VGImage {
    const { objects } = this.state;
    const image = usableImage(objects, parent, 'parent');
    const area = requireArea(x, y, width, height);
    requireInside(area, image.pixels.region, 'parent');
    return objects.add(ImageObject, image.child(area)) as VGImage;
  }

  /** The nearest ancestor that has not been destroyed, or else the image itself. */
  getParent(image: VGImage): VGImage {
    const { objects } = this.state;
    let { parent } = usableImage(objects, image, 'image');
    while (parent && objects.find(parent.handle) !== parent) parent = parent.parent;
    return (parent?.handle ?? image) as VGImage;
  }

  /** Copies a rectangle of `src`, from (`sx`, `sy`), to (`dx`, `dy`) of `dst`. They may overlap. Nothing is dithered. */
  copyImage(
    dst: VGImage,
    dx: number,
    dy: number,
    src: VGImage,
    sx: number,
    sy: number,
    width: number,
    height: number,
    _dither: Flag,
  ): void {
    const { objects, renderer } = this.state;
    const to = usableImage(objects, dst, 'dst').pixels;
    const from = usableImage(objects, src, 'src').pixels;
    renderer.images.copy(to, requireArea(dx, dy, width, height), from, toInt(sx), toInt(sy));
  }

  /** Draws an image through `VG.MATRIX_IMAGE_USER_TO_SURFACE`, which may be projective, in the `VG.IMAGE_MODE`. */
  drawImage(image: VGImage): void {
    const { objects, renderer, draw, imageToSurface } = this.state;
    renderer.images.draw(draw, usableImage(objects, image, 'image').pixels, imageToSurface);
  }
}

function requireQualities(bits: number): number {
  if (bits !== 0 && (bits & ALL_QUALITIES) === bits) return bits;
  throw illegalArgument('allowedQuality', `must be one or more VGImageQuality values joined with |, not ${bits}`);
}
