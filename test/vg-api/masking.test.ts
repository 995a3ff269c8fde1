import { expect, test } from 'vitest';
import { type Context, VG } from '../../src/index.js';
import { alphas, fillColumns, openSmall, picture, rectangle } from '../support/small-scenes.js';
import { expectError } from './recording-renderer.js';

function shut(vg: Context, x: number, width: number) {
  vg.seti(VG.MASKING, VG.TRUE);
  vg.mask(VG.INVALID_HANDLE, VG.CLEAR_MASK, x, 0, width, 1);
}

test('the mask applies to draws and images while masking is on, and never to clears or pixel writes', () => {
  const vg = openSmall();
  const image = vg.createImage(VG.sRGB_565, 1, 1, VG.IMAGE_QUALITY_FASTER);
  shut(vg, 0, 5);
  vg.drawImage(image);
  fillColumns(vg, 4, 2);
  vg.setPixels(1, 0, image, 0, 0, 1, 1);
  vg.setfv(VG.CLEAR_COLOR, [0, 0, 0, 1]);
  vg.clear(2, 0, 1, 1);
  vg.seti(VG.MASKING, VG.FALSE);
  fillColumns(vg, 3, 1);
  expect(picture(vg)).toBe('.###.#');
});

test('changing the mask or its source does not change a batched draw', () => {
  const vg = openSmall();
  const layer = vg.createMaskLayer(6, 1);
  vg.fillMaskLayer(layer, 1, 0, 1, 1, 0.5);
  vg.mask(layer, VG.SET_MASK, 0, 0, 6, 1);
  vg.fillMaskLayer(layer, 0, 0, 5, 1, 0);
  shut(vg, 2, 1);
  fillColumns(vg);
  vg.mask(layer, VG.SET_MASK, 0, 0, 6, 1);
  vg.destroyMaskLayer(layer);
  expect(alphas(vg)).toEqual([255, 128, 0, 255, 255, 255]);
});

test('an image without alpha masks by its red', () => {
  const vg = openSmall({ width: 2 });
  const image = vg.createImage(VG.sRGBX_8888, 2, 1, VG.IMAGE_QUALITY_FASTER);
  vg.imageSubData(image, Uint32Array.of(0x40ff0000, 0xc000ff00), 8, VG.sRGBX_8888, 0, 0, 2, 1);
  vg.mask(image, VG.SET_MASK, 0, 0, 2, 1);
  vg.seti(VG.MASKING, VG.TRUE);
  fillColumns(vg);
  expect(alphas(vg)).toEqual([0x40, 0xc0]);
});

test('each target keeps its own mask, through a resize too', () => {
  const vg = openSmall({ width: 3 });
  const image = vg.createImage(VG.sRGBA_8888_PRE, 3, 1, VG.IMAGE_QUALITY_FASTER);
  shut(vg, 0, 3);
  vg.setTargetQVG(image);
  shut(vg, 1, 1);
  fillColumns(vg);
  expect(picture(vg)).toBe('#.#');
  vg.setTargetQVG(VG.INVALID_HANDLE);
  vg.resizeSurfaceQVG(VG.INVALID_HANDLE, 5, 1);
  fillColumns(vg);
  expect(picture(vg)).toBe('...##');
});

test('without a mask, the calls check their arguments and do nothing', () => {
  const vg = openSmall({ mask: false });
  shut(vg, 0, 3);
  vg.renderToMask(rectangle(vg, 0, 0, 1, 1), VG.FILL_PATH, VG.SET_MASK);
  fillColumns(vg);
  expect([picture(vg), vg.createMaskLayer(1, 1)]).toEqual(['######', VG.INVALID_HANDLE]);
  expectError(VG.ILLEGAL_ARGUMENT_ERROR, 'width', () => shut(vg, 0, 0));
});

test('bad arguments are refused', () => {
  const vg = openSmall();
  const layer = vg.createMaskLayer(4, 4);
  const path = rectangle(vg, 0, 0, 1, 1);
  const image = vg.createImage(VG.A_8, 1, 1, VG.IMAGE_QUALITY_FASTER);
  vg.setTargetQVG(image);
  expectError(VG.IMAGE_IN_USE_ERROR, 'mask', () => vg.mask(image, VG.SET_MASK, 0, 0, 1, 1));
  expectError(VG.BAD_HANDLE_ERROR, 'mask', () => vg.mask(VG.INVALID_HANDLE, VG.SET_MASK, 0, 0, 1, 1));
  expectError(VG.ILLEGAL_ARGUMENT_ERROR, 'operation', () => vg.mask(layer, 0 as never, 0, 0, 1, 1));
  expectError(VG.ILLEGAL_ARGUMENT_ERROR, 'paintModes', () => vg.renderToMask(path, 0, VG.SET_MASK));
  expectError(VG.ILLEGAL_ARGUMENT_ERROR, 'height', () => vg.createMaskLayer(1, 16_385));
  expectError(VG.ILLEGAL_ARGUMENT_ERROR, 'y', () => vg.fillMaskLayer(layer, 0, 2, 1, 3, 1));
  expectError(VG.ILLEGAL_ARGUMENT_ERROR, 'value', () => vg.fillMaskLayer(layer, 0, 0, 1, 1, 1.01));
  expectError(VG.BAD_HANDLE_ERROR, 'maskLayer', () => vg.copyMask(image as never, 0, 0, 0, 0, 1, 1));
});
