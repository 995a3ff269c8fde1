import { describe, expect, test } from 'vitest';
import { type Context, VG, type VGImage } from '../../src/index.js';
import { alphas, deviceBytes, fillColumns, openSmall, picture, useColour } from '../support/small-scenes.js';
import { expectError } from './recording-renderer.js';

const ANY_QUALITY = VG.IMAGE_QUALITY_NONANTIALIASED | VG.IMAGE_QUALITY_FASTER | VG.IMAGE_QUALITY_BETTER;

/** White, with these alphas, bottom row first. */
function alphaImage(vg: Context, width: number, values: number[], quality = ANY_QUALITY) {
  const image = vg.createImage(VG.sRGBA_8888_PRE, width, values.length / width, quality);
  vg.imageSubData(image, Uint8Array.from(values), width, VG.A_8, 0, 0, width, values.length / width);
  return image;
}

function alphasOf(vg: Context, image: VGImage) {
  const [width, height] = [vg.getParameteri(image, VG.IMAGE_WIDTH), vg.getParameteri(image, VG.IMAGE_HEIGHT)];
  const bytes = new Uint8Array(width * height);
  vg.getImageSubData(image, bytes, width, VG.A_8, 0, 0, width, height);
  return [...bytes];
}

describe('pixel data', () => {
  test('a new image is zeros, which is opaque black without alpha and clear white without colour', () => {
    const vg = openSmall();
    const words = [VG.sRGBA_8888, VG.sRGB_565, VG.A_4].map((format) => {
      const word = new Uint32Array(1);
      vg.getImageSubData(vg.createImage(format, 3, 3, ANY_QUALITY), word, 0, VG.sRGBA_8888, 2, 2, 1, 1);
      return word[0];
    });
    expect(words).toEqual([0, 0x000000ff, 0xffffff00]);
  });

  test('a negative stride puts the top row first, and a zero stride repeats one row', () => {
    const vg = openSmall({ width: 2, height: 3 });
    const image = alphaImage(vg, 2, [0, 0, 0, 0, 0, 0]);
    vg.imageSubData(image, Uint8Array.of(1, 2, 9, 3, 4, 9, 5, 6), -3, VG.A_8, 0, 0, 2, 3);
    expect(alphasOf(vg, image)).toEqual([5, 6, 3, 4, 1, 2]);
    const flipped = new Uint8Array(6);
    vg.getImageSubData(image, flipped, -2, VG.A_8, 0, 0, 2, 3);
    expect([...flipped]).toEqual([1, 2, 3, 4, 5, 6]);
    vg.writePixels(flipped, -2, VG.A_8, 0, 0, 2, 3);
    expect(alphas(vg)).toEqual([1, 2, 3, 4, 5, 6]);
    vg.writePixels(Uint8Array.of(7, 8), 0, VG.A_8, 0, 1, 2, 2);
    expect(alphas(vg)).toEqual([7, 8, 7, 8, 5, 6]);
  });

  test('pixels outside an image are skipped on both sides', () => {
    const vg = openSmall();
    const image = alphaImage(vg, 2, [1, 2, 3, 4]);
    vg.imageSubData(image, Uint8Array.of(9, 8, 7, 6), 2, VG.A_8, -1, 1, 2, 2);
    const bytes = new Uint8Array(6).fill(99);
    vg.getImageSubData(image, bytes, 3, VG.A_8, -1, 1, 3, 2);
    expect([...bytes]).toEqual([99, 8, 4, 99, 99, 99]);
  });

  test('copies clip to source and target, even from the ends of the integers', () => {
    const vg = openSmall();
    const image = alphaImage(vg, 3, [1, 2, 3]);
    vg.setPixels(-(2 ** 31), 0, image, 2 ** 31 - 1, 0, 2 ** 31 - 1, 1);
    vg.setPixels(0, 0, image, -1, 0, 2 ** 31 - 1, 9);
    expect(alphas(vg)).toEqual([0, 1, 2, 3, 0, 0]);
    vg.copyPixels(2, 0, 0, 0, 6, 1);
    expect(alphas(vg)).toEqual([0, 1, 0, 1, 2, 3]);
    vg.getPixels(image, 0, 0, 4, 0, 3, 1);
    expect(alphasOf(vg, image)).toEqual([2, 3, 3]);
  });
});

describe('child images', () => {
  test('share pixels with their relatives, overlapping copies included', () => {
    const vg = openSmall();
    const parent = alphaImage(vg, 5, [1, 2, 3, 4, 5]);
    const [left, right] = [vg.childImage(parent, 0, 0, 4, 1), vg.childImage(parent, 1, 0, 4, 1)];
    vg.copyImage(right, 0, 0, left, 0, 0, 4, 1, false);
    vg.clearImage(left, 3, 0, 9, 1);
    expect(alphasOf(vg, parent)).toEqual([1, 1, 2, 0, 4]);
  });

  test('outlive their ancestors, and the last one gives the memory back', () => {
    const vg = openSmall();
    const before = deviceBytes(vg);
    const line = [alphaImage(vg, 2, [7, 8])];
    for (let i = 0; i < 20_000; i++) line.push(vg.childImage(line[i], 0, 0, 2, 1));
    const last = line.pop()!;
    for (const image of line.slice(1)) vg.destroyImage(image);
    expect(vg.getParent(last)).toBe(line[0]);
    vg.destroyImage(line[0]);
    expect([vg.getParent(last), ...alphasOf(vg, last)]).toEqual([last, 7, 8]);
    vg.destroyImage(last);
    expect(deviceBytes(vg)).toBe(before);
  });

  test('are padded with their own edge, not with their neighbours', () => {
    const vg = openSmall();
    vg.seti(VG.MATRIX_MODE, VG.MATRIX_IMAGE_USER_TO_SURFACE);
    vg.scale(3, 1);
    vg.drawImage(vg.childImage(alphaImage(vg, 4, [0, 255, 255, 0]), 1, 0, 2, 1));
    expect(picture(vg)).toBe('######');
  });
});

describe('a draw that is still in a batch', () => {
  test('keeps the pixels that its image had', () => {
    const vg = openSmall();
    const image = alphaImage(vg, 2, [10, 20]);
    vg.seti(VG.MATRIX_MODE, VG.MATRIX_IMAGE_USER_TO_SURFACE);
    vg.drawImage(image);
    vg.imageSubData(image, Uint8Array.of(30, 40), 0, VG.A_8, 0, 0, 2, 1);
    vg.translate(2, 0);
    vg.drawImage(image);
    vg.destroyImage(image);
    vg.translate(2, 0);
    vg.drawImage(alphaImage(vg, 2, [50, 60]));
    expect(alphas(vg)).toEqual([10, 20, 30, 40, 50, 60]);
  });

  test('keeps its pattern, which the paint holds until it is replaced', () => {
    const vg = openSmall();
    const paint = vg.createPaint();
    const image = alphaImage(vg, 2, [10, 20]);
    vg.setParameteri(paint, VG.PAINT_TYPE, VG.PAINT_TYPE_PATTERN);
    vg.setParameteri(paint, VG.PAINT_PATTERN_TILING_MODE, VG.TILE_REPEAT);
    vg.paintPattern(paint, image);
    vg.destroyImage(image);
    vg.setPaint(paint, VG.FILL_PATH);
    vg.finish();
    alphaImage(vg, 2, [1, 1]);
    fillColumns(vg, 0, 4);
    vg.paintPattern(paint, VG.INVALID_HANDLE);
    fillColumns(vg, 5, 1);
    expect(alphas(vg)).toEqual([10, 20, 10, 20, 0, 255]);
  });
});

describe('drawImage', () => {
  test('a shrunk image shows every change to it or to a relative', () => {
    const vg = openSmall({ width: 1 });
    const image = alphaImage(vg, 4, [0, 0, 0, 0]);
    const changes = [
      () => vg.imageSubData(image, Uint8Array.of(10, 10, 10, 10), 0, VG.A_8, 0, 0, 4, 1),
      () =>
        vg.copyImage(vg.childImage(image, 0, 0, 4, 1), 0, 0, alphaImage(vg, 4, [20, 20, 20, 20]), 0, 0, 4, 1, false),
      () => vg.clearImage(image, 0, 0, 4, 1),
      () => vg.colorMatrix(image, alphaImage(vg, 4, [0, 0, 0, 0]), [...Array(19).fill(0), 0.2]),
    ];
    vg.seti(VG.BLEND_MODE, VG.BLEND_SRC);
    vg.seti(VG.IMAGE_QUALITY, VG.IMAGE_QUALITY_BETTER);
    vg.seti(VG.MATRIX_MODE, VG.MATRIX_IMAGE_USER_TO_SURFACE);
    vg.scale(0.25, 1);
    const seen = changes.flatMap((change) => {
      vg.drawImage(image);
      change();
      vg.drawImage(image);
      return alphas(vg);
    });
    expect(seen).toEqual([10, 20, 0, 51]);
  });

  test('a shrunk image shows what has been drawn into it, and its copies are freed with it', () => {
    const vg = openSmall({ width: 1 });
    const before = deviceBytes(vg);
    const [image, white] = [0, 255].map((alpha) => alphaImage(vg, 64, Array(64 * 64).fill(alpha)));
    vg.seti(VG.IMAGE_QUALITY, VG.IMAGE_QUALITY_BETTER);
    vg.seti(VG.MATRIX_MODE, VG.MATRIX_IMAGE_USER_TO_SURFACE);
    const seen = [() => vg.drawImage(white), () => vg.clear(0, 0, 64, 64)].flatMap((change) => {
      vg.setTargetQVG(image);
      vg.loadIdentity();
      change();
      vg.setTargetQVG(VG.INVALID_HANDLE);
      vg.scale(1 / 64, 1 / 64);
      vg.drawImage(image);
      vg.clear(0, 0, 1, 1);
      vg.drawImage(image);
      return alphas(vg);
    });
    expect(seen).toEqual([255, 0]);
    for (const each of [image, white]) vg.destroyImage(each);
    expect(deviceBytes(vg)).toBe(before);
  });

  test('an image is filtered no better than it allows', () => {
    const vg = openSmall({ width: 4 });
    vg.seti(VG.MATRIX_MODE, VG.MATRIX_IMAGE_USER_TO_SURFACE);
    vg.scale(2, 1);
    vg.drawImage(alphaImage(vg, 2, [0, 200], VG.IMAGE_QUALITY_BETTER));
    expect(alphas(vg)).toEqual([0, 0, 200, 200]);
    vg.clear(0, 0, 4, 1);
    vg.seti(VG.IMAGE_QUALITY, VG.IMAGE_QUALITY_BETTER);
    vg.drawImage(alphaImage(vg, 2, [0, 200], VG.IMAGE_QUALITY_FASTER));
    expect(alphas(vg)).toEqual([0, 50, 150, 200]);
  });

  test('a stencil lets each channel of the paint through by its own share', () => {
    const vg = openSmall({ width: 1 });
    const image = vg.createImage(VG.sRGBX_8888, 1, 1, ANY_QUALITY);
    vg.imageSubData(image, Uint32Array.of(0xff3300ff), 0, VG.sRGBX_8888, 0, 0, 1, 1);
    vg.writePixels(Uint32Array.of(0x646464ff), 0, VG.sRGBA_8888, 0, 0, 1, 1);
    useColour(vg, 0xc8c8c8ff);
    vg.seti(VG.IMAGE_MODE, VG.DRAW_IMAGE_STENCIL);
    vg.drawImage(image);
    expect([...vg.toRgba()]).toEqual([200, 120, 100, 255]);
  });

  test.each([
    ['a singular matrix', [1, 1, 0, 2, 2, 0, 0, 0, 1], '......'],
    ['a corner past the horizon', [1, 0, -1, 0, 1, 0, 0, 0, 1], '......'],
    ['a huge scale', [1e30, 0, 0, 0, 1e30, 0, -1e30, -1e29, 1], '######'],
    ['a far translation', [1, 0, 0, 0, 1, 0, 3e38, 0, 1], '......'],
    ['a tiny scale', [1e-30, 0, 0, 0, 1e-30, 0, 1, 0.5, 1], '......'],
  ])('%s draws what it should at every quality', (_, matrix, expected) => {
    for (const quality of [VG.IMAGE_QUALITY_NONANTIALIASED, VG.IMAGE_QUALITY_FASTER, VG.IMAGE_QUALITY_BETTER]) {
      const vg = openSmall();
      vg.seti(VG.IMAGE_QUALITY, quality);
      vg.seti(VG.MATRIX_MODE, VG.MATRIX_IMAGE_USER_TO_SURFACE);
      vg.loadMatrix(matrix);
      vg.drawImage(alphaImage(vg, 2, [255, 255]));
      expect(picture(vg)).toBe(expected);
    }
  });
});

test('a bad argument is named', () => {
  const vg = openSmall();
  const image = alphaImage(vg, 2, [0, 0]);
  const { ILLEGAL_ARGUMENT_ERROR: ILLEGAL } = VG;
  expectError(VG.UNSUPPORTED_IMAGE_FORMAT_ERROR, 'format', () => vg.createImage(67 as never, 1, 1, ANY_QUALITY));
  expectError(ILLEGAL, 'height', () => vg.createImage(VG.A_8, 1, vg.geti(VG.MAX_IMAGE_HEIGHT) + 1, ANY_QUALITY));
  expectError(ILLEGAL, 'allowedQuality', () => vg.createImage(VG.A_8, 1, 1, 8));
  expectError(ILLEGAL, 'x', () => vg.childImage(image, 1, 0, 2, 1));
  expectError(ILLEGAL, 'data', () => vg.imageSubData(image, new Uint8Array(7), 0, VG.sRGBA_8888, 0, 0, 2, 1));
  expectError(VG.BAD_HANDLE_ERROR, 'pattern', () => vg.paintPattern(vg.createPaint(), vg.createPaint() as never));
});
