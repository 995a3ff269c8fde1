/** A program that uses every kind of object and of argument, and copies pixels and masks across the whole surface. */
import { createHash } from 'node:crypto';
import { type Context, VG, vgu } from '../../src/index.js';
import { newPath, Random, randomScene, usePaint } from '../support/scenes.js';

const ANY_QUALITY = VG.IMAGE_QUALITY_NONANTIALIASED | VG.IMAGE_QUALITY_FASTER | VG.IMAGE_QUALITY_BETTER;

export const digest = (bytes: Uint8Array) => createHash('sha256').update(bytes).digest('hex');

/** Returns all that it has read back. */
export function workout(vg: Context, seed = 1): string[] {
  const random = new Random(seed);
  const noise = (length) => Uint8Array.from({ length }, () => random.between(0, 256));
  const { width, height } = vg;
  const reads = [];
  const read = (format, stride, x, y, columns, rows, from = (...args) => vg.readPixels(...args)) => {
    const data = noise(Math.max(Math.abs(stride) * rows, 4 * columns));
    from(data, stride, format, x, y, columns, rows);
    reads.push(digest(data));
  };

  randomScene(seed)(vg);
  vg.loadIdentity();
  vg.setfv(VG.STROKE_DASH_PATTERN, []);
  usePaint(vg, [0.1, 0.4, 0.9, 0.7]);
  // Doubles that no float holds, as JavaScript callers pass.
  const ring = newPath(vg);
  vgu.roundRect(vg, ring, width / 7, height / 7, width / 1.3, height / 1.3, 100 / 3, 100 / 7);
  vgu.ellipse(vg, ring, width / 2.1, height / 2.1, width / 1.9, height / 1.9);
  vg.drawPath(ring, VG.FILL_PATH | VG.STROKE_PATH);
  const arrow = vg.createPath(VG.PATH_FORMAT_STANDARD, VG.PATH_DATATYPE_S_16, 0.1, 1 / 3, 0, 0, VG.PATH_CAPABILITY_ALL);
  vg.appendPathData(arrow, [VG.MOVE_TO_ABS, VG.LINE_TO_ABS, VG.LINE_TO_ABS], [0, 0, 300, -20, 150, 260, 99]);
  vg.modifyPathCoords(arrow, 2, 1, [120, 333]);
  const font = vg.createFont(0);
  vg.setGlyphToPath(font, 0xfffffff0, arrow, false, [0, 0], [100 / 3, 9]);
  vg.destroyPath(arrow);
  vg.drawGlyphs(font, Array(5).fill(0xfffffff0), null, [1, 2, 3, 4, 5], VG.FILL_PATH, true);

  const image = vg.createImage(VG.sRGBA_8888, 64, 48, ANY_QUALITY);
  vg.imageSubData(image, noise(300 * 48), -300, VG.sARGB_8888, 0, 0, 64, 48);
  vg.getPixels(image, 5, 5, width / 2 - 20, height / 2 - 15, 40, 30);
  const blurred = vg.createImage(VG.lRGBA_8888_PRE, 64, 48, ANY_QUALITY);
  vg.convolve(blurred, image, 3, 2, 1, 1, [1, 2, -1, 3, 1, 1], 1 / 7, 0.1, VG.TILE_REFLECT);
  vg.seti(VG.MATRIX_MODE, VG.MATRIX_IMAGE_USER_TO_SURFACE);
  vg.loadMatrix([1.7, 0.3, 0.001, -0.2, 1.4, 0, width / 3, height / 5, 1]);
  vg.drawImage(blurred);
  vg.seti(VG.MATRIX_MODE, VG.MATRIX_PATH_USER_TO_SURFACE);
  vg.writePixels(noise(9 * 20), 9, VG.BW_1, width / 2 - 30, height / 2 - 10, 61, 20);
  vg.writePixels(noise(80), 0, VG.sRGB_565, width / 2 - 11, -3, 40, 9);

  const layer = vg.createMaskLayer(width, height);
  vg.renderToMask(ring, VG.FILL_PATH, VG.SET_MASK);
  vg.copyMask(layer, 13, -7, -4, 3, width, height);
  vg.mask(layer, VG.INTERSECT_MASK, 0, 0, width, height);
  vg.seti(VG.MASKING, VG.TRUE);
  const pattern = vg.createPaint();
  vg.setParameteri(pattern, VG.PAINT_TYPE, VG.PAINT_TYPE_PATTERN);
  vg.setParameteri(pattern, VG.PAINT_PATTERN_TILING_MODE, VG.TILE_REPEAT);
  vg.paintPattern(pattern, vg.childImage(image, 4, 4, 30, 30));
  vg.setPaint(pattern, VG.FILL_PATH);
  vg.destroyPaint(pattern);
  vg.translate(9.3, 4.1);
  vg.drawPath(ring, VG.FILL_PATH);
  vg.seti(VG.MASKING, VG.FALSE);

  const offscreen = vg.createImage(VG.sRGBA_8888_PRE, 50, 50, ANY_QUALITY);
  vg.setTargetQVG(offscreen);
  vg.drawPath(ring, VG.FILL_PATH);
  vg.copyPixels(0, 0, 30, 20, 20, 30);
  read(VG.sRGBA_4444, 100, 0, 0, 50, 50);
  vg.setTargetQVG(VG.INVALID_HANDLE);
  vg.setPixels(width / 2 - 25, height - 60, offscreen, 0, 0, 50, 50);

  vg.setiv(VG.SCISSOR_RECTS, [0, 0, width - 9.5, 1e12]);
  vg.seti(VG.SCISSORING, VG.TRUE);
  vg.copyPixels(21, -17, -5, 0, width, height);
  vg.seti(VG.SCISSORING, VG.FALSE);

  read(VG.lRGBA_8888, -4 * width - 52, -6, 5, width + 11, height);
  read(VG.A_4, width, -3, -2, width, height);
  read(VG.BW_1, 0, 3, 1, width, height - 2);
  read(VG.sRGB_565, 150, -4, 7, 70, 50, (...args) => vg.getImageSubData(blurred, ...args));
  vg.present();
  return [...reads, digest(vg.toRgba())];
}
