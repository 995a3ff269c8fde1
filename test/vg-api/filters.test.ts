import { afterAll, expect, test } from 'vitest';
import { createContext, VG } from '../../src/index.js';
import { expectError } from './recording-renderer.js';

const vg = createContext({ width: 1, height: 1, hostThreads: 1 });
const [dst, src] = [0, 1].map(() => vg.createImage(VG.sRGBA_8888, 8, 8, VG.IMAGE_QUALITY_FASTER));
const table = new Uint8Array(256);
const axis = [1, 0, 1, 0, 0];
const PAD = VG.TILE_PAD;
afterAll(() => vg.close());

test.each<[string, () => void]>([
  ['src', () => vg.gaussianBlur(dst, dst, 1, 1, PAD)],
  ['map', () => vg.displaceQVG(dst, src, vg.childImage(dst, 7, 7, 1, 1), 1, 1, VG.RED, VG.RED)],
  ['matrix', () => vg.colorMatrix(dst, src, [1])],
  ['kernelWidth', () => vg.convolve(dst, src, 33, 1, 0, 0, new Int16Array(33), 1, 0, PAD)],
  ['kernel', () => vg.convolve(dst, src, 1, 1, 0, 0, [0.5], 1, 0, PAD)],
  ['kernelY', () => vg.separableConvolve(dst, src, 1, 2, 0, 0, [1], [1], 1, 0, PAD)],
  ['stdDeviationY', () => vg.gaussianBlur(dst, src, 1, NaN, PAD)],
  ['tilingMode', () => vg.gaussianBlur(dst, src, 1, 1, 0 as never)],
  ['blueLUT', () => vg.lookup(dst, src, table, table, [0], table, false, false)],
  ['sourceChannel', () => vg.lookupSingle(dst, src, table, 3 as never, false, false)],
  ['operation', () => vg.morphologyQVG(dst, src, 0 as never, 1, 1, 0, 0, PAD)],
  ['mode', () => vg.compositeQVG(dst, src, src, VG.BLEND_SCREEN)],
  ['lightType', () => vg.diffuseLightQVG(dst, src, 1, 1, 0 as never, table)],
  ['axisY', () => vg.turbulenceQVG(dst, axis, [-1, 0, 1, 0, 0], 1, 0, false)],
  ['numOctaves', () => vg.turbulenceQVG(dst, axis, axis, -1, 0, false)],
])('a filter refuses a bad %s', (argument, call) => expectError(VG.ILLEGAL_ARGUMENT_ERROR, argument, call));

test('relatives overlap only where they share pixels', () => {
  const grandchild = vg.childImage(vg.childImage(src, 2, 2, 6, 6), 2, 2, 4, 4);
  const blurInto = (side: number) => () => vg.gaussianBlur(vg.childImage(src, 0, 0, side, 8), grandchild, 1, 1, PAD);
  expect(blurInto(4)).not.toThrow();
  expectError(VG.ILLEGAL_ARGUMENT_ERROR, 'src', blurInto(5));
});
