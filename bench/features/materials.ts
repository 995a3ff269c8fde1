/** A picture and a shape for features to work on, in each renderer's own form. */
import { type Canvas, createCanvas, ImageData, Path2D } from '@napi-rs/canvas';
import { type Context, type Enum, VG, type VGImage, type VGPath, vgu } from 'queenvg';

const ALL_QUALITIES = VG.IMAGE_QUALITY_NONANTIALIASED | VG.IMAGE_QUALITY_FASTER | VG.IMAGE_QUALITY_BETTER;

/** Smooth waves, as straight R, G, B and A bytes. Unless it is `opaque`, no pixel is. */
export function waves(side: number, opaque = false): Uint8ClampedArray {
  const wave = (angle: number): number => 128 + 110 * Math.sin(angle);
  const bytes = new Uint8ClampedArray(4 * side * side);
  for (let y = 0, at = 0; y < side; y++) {
    for (let x = 0; x < side; x++, at += 4) {
      bytes.set([wave(x / 9), wave(y / 7), wave((x + y) / 13), opaque ? 255 : 150 + wave((x - y) / 11) / 3], at);
    }
  }
  return bytes;
}

export function vgImage(vg: Context, side: number, format: Enum<'VGImageFormat'> = VG.sRGBA_8888_PRE): VGImage {
  const image = vg.createImage(format, side, side, ALL_QUALITIES);
  vg.imageSubData(image, waves(side, format === VG.sRGBX_8888), 4 * side, VG.sABGR_8888, 0, 0, side, side);
  return image;
}

export function skiaImage(side: number, opaque = false): Canvas {
  const canvas = createCanvas(side, side);
  canvas.getContext('2d').putImageData(new ImageData(waves(side, opaque), side, side), 0, 0);
  return canvas;
}

/** A circle that just fits the picture. */
export function vgDisc(vg: Context, side: number): VGPath {
  const path = vg.createPath(VG.PATH_FORMAT_STANDARD, VG.PATH_DATATYPE_F, 1, 0, 0, 0, VG.PATH_CAPABILITY_ALL);
  vgu.ellipse(vg, path, side / 2, side / 2, side, side);
  return path;
}

export function skiaDisc(side: number): Path2D {
  const path = new Path2D();
  path.arc(side / 2, side / 2, side / 2, 0, 2 * Math.PI);
  return path;
}

/** Fills with a colour, given as `0xRRGGBBAA`. */
export function useColour(vg: Context, rgba: number): void {
  const paint = vg.createPaint();
  vg.setColor(paint, rgba);
  vg.setPaint(paint, VG.FILL_PATH);
}
