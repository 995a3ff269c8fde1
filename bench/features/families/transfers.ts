/** Reading, writing, converting and copying pixels. */
import { ImageData } from '@napi-rs/canvas';
import { type Enum, VG } from 'queenvg';
import type { Feature } from '../feature.js';
import { skiaImage, vgImage, waves } from '../materials.js';

type Format = Enum<'VGImageFormat'>;

function read(format: Format): Feature['queenvg'] {
  return (vg, side) => {
    const bytes = new Uint8Array(4 * side * side);
    vg.writePixels(waves(side), 4 * side, VG.sABGR_8888, 0, 0, side, side);
    return () => vg.readPixels(bytes, 4 * side, format, 0, 0, side, side);
  };
}

function write(format: Format): Feature['queenvg'] {
  return (vg, side) => {
    const bytes = waves(side);
    return () => vg.writePixels(bytes, 4 * side, format, 0, 0, side, side);
  };
}

export const FEATURES: Feature[] = [
  {
    name: 'read, to straight alpha',
    queenvg: read(VG.sABGR_8888),
    skia(canvas, side) {
      canvas.putImageData(new ImageData(waves(side), side, side), 0, 0);
      return () => canvas.getImageData(0, 0, side, side);
    },
  },
  { name: 'read, to RGB565', queenvg: read(VG.sRGB_565) },
  { name: 'read, to linear light', queenvg: read(VG.lRGBA_8888) },
  { name: 'read, to luminance', queenvg: read(VG.sL_8) },
  {
    name: 'write, from straight alpha',
    queenvg: write(VG.sABGR_8888),
    skia(canvas, side) {
      const pixels = new ImageData(waves(side), side, side);
      return () => canvas.putImageData(pixels, 0, 0);
    },
  },
  { name: 'write, from RGB565', queenvg: write(VG.sRGB_565) },
  { name: 'write, from one bit', queenvg: write(VG.BW_1) },
  {
    name: 'copy an image to the surface',
    queenvg(vg, side) {
      const image = vgImage(vg, side);
      return () => vg.setPixels(0, 0, image, 0, 0, side, side);
    },
    skia(canvas, side) {
      const image = skiaImage(side);
      canvas.globalCompositeOperation = 'copy';
      return () => canvas.drawImage(image, 0, 0);
    },
  },
  {
    name: 'scroll',
    queenvg(vg, side) {
      vg.writePixels(waves(side, true), 4 * side, VG.sABGR_8888, 0, 0, side, side);
      return () => vg.copyPixels(0, 4, 0, 0, side, side - 4);
    },
    skia(canvas, side) {
      canvas.putImageData(new ImageData(waves(side, true), side, side), 0, 0);
      return () => canvas.drawImage(canvas.canvas, 0, 4);
    },
  },
];
