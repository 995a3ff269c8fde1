import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import {
  type Context,
  type ContextOptions,
  createContext,
  loadSimulator,
  VG,
  type VGImage,
} from '../../../src/index.js';
import { MODEL_FORMATS, noise, type Rgba } from '../../support/colour-model.js';
import { FILTER_FORMATS, settled, TestImage, TILINGS, useFormat, weighted } from './model.js';

const [STRAIGHT, PREMULTIPLIED, , LINEAR_PREMULTIPLIED] = FILTER_FORMATS;
const MATRIX = [0.5, 0.2, -0.3, 0.1, 0.3, 0.9, 0.1, 0, -0.2, 0.1, 1.2, 0.1, 0.1, 0, 0.2, 0.7, 0.1, -0.1, 0, 0.1];
const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0];
/** Half a level for rounding, and a little for single precision. */
const ROUNDING = 0.52;

const throughMatrix = (pixel: number[]) =>
  pixel.map((_, row) => pixel.reduce((sum, value, column) => sum + value * MATRIX[4 * column + row], MATRIX[16 + row]));

let vg: Context;
beforeEach(() => void (vg = createContext({ width: 1, height: 1, hostThreads: 1 })));
afterEach(() => vg.close());

describe.each(FILTER_FORMATS)('working in $name', (working) => {
  beforeEach(() => useFormat(vg, working));

  test('a colour matrix reads and writes every format', () => {
    for (const { code, name } of MODEL_FORMATS) {
      for (const [from, to] of [
        [code, VG.sRGBA_8888_PRE],
        [VG.lRGBA_8888, code],
      ]) {
        const [src, dst] = [new TestImage(vg, from, 11, 3), new TestImage(vg, to, 11, 3)];
        vg.colorMatrix(dst.handle, src.handle, MATRIX);
        const pixel = src.sampler(working);
        expect(
          dst.errorFrom(working, (x, y) => throughMatrix(pixel(x, y))),
          name,
        ).toBeLessThan(ROUNDING);
      }
    }
  });

  test('a channel mask exchanges straight channels, and luminance ignores it', () => {
    vg.seti(VG.FILTER_CHANNEL_MASK, VG.GREEN | VG.ALPHA);
    const src = new TestImage(vg, VG.sRGBA_8888, 9, 2);
    const pixel = src.sampler(working);
    for (const format of MODEL_FORMATS) {
      const dst = new TestImage(vg, format.code, 9, 2);
      const before = dst.words().map((word) => format.straight(word));
      vg.colorMatrix(dst.handle, src.handle, MATRIX);
      dst.words().forEach((word, i) => {
        const result = settled(throughMatrix(pixel(i % 9, Math.floor(i / 9))), working, format);
        const wanted: Rgba = format.luminance ? result : [before[i][0], result[1], before[i][2], result[3]];
        expect(format.error(word, wanted), format.name).toBeLessThan(ROUNDING);
      });
    }
  });

  test.each(TILINGS)('both convolutions follow their formulas with tiling %i', (tiling) => {
    const [src, dst] = [new TestImage(vg, VG.sRGB_565, 7, 5), new TestImage(vg, VG.sRGBA_8888_PRE, 7, 5)];
    const pixel = src.sampler(working, tiling);
    const kernelX = [3, -1, 0, 7];
    const kernelY = [2, 5, 1];
    const kernel = kernelX.flatMap((x) => kernelY.map((y) => x * y));
    for (const [shiftX, shiftY] of [
      [1, 2],
      [19, -8],
      [-(2 ** 31), 2 ** 31 - 1],
    ]) {
      const weight = (i: number, j: number) => kernelX[3 - i] * kernelY[2 - j];
      const wanted = (x: number, y: number) =>
        weighted(4, 3, weight, (i, j) => pixel(x + i - shiftX, y + j - shiftY)).map((sum) => sum / 80 + 0.05);
      vg.convolve(dst.handle, src.handle, 4, 3, shiftX, shiftY, kernel, 1 / 80, 0.05, tiling);
      expect(dst.errorFrom(working, wanted)).toBeLessThan(ROUNDING);
      vg.clearImage(dst.handle, 0, 0, 7, 5);
      vg.separableConvolve(dst.handle, src.handle, 4, 3, shiftX, shiftY, kernelX, kernelY, 1 / 80, 0.05, tiling);
      expect(dst.errorFrom(working, wanted)).toBeLessThan(ROUNDING);
    }
  });

  test.each(FILTER_FORMATS)('tables give $name', (output) => {
    const tables = [1, 2, 3, 4].map((seed) => noise(256, seed));
    const words = new Uint32Array(noise(1024, 5).buffer);
    for (const code of [output.code, VG.sRGBA_4444]) {
      const [src, dst] = [new TestImage(vg, working.code, 13, 2), new TestImage(vg, code, 13, 2)];
      const pixel = src.sampler(working);
      const index = (x: number, y: number) => pixel(x, y).map((value) => Math.round(255 * value));
      const { linear, premultiplied } = output;
      vg.lookup(dst.handle, src.handle, tables[0], tables[1], tables[2], tables[3], linear, premultiplied);
      expect(dst.errorFrom(output, (x, y) => index(x, y).map((i, c) => tables[c][i] / 255))).toBeLessThan(ROUNDING);
      vg.lookupSingle(dst.handle, src.handle, words, VG.BLUE, linear, premultiplied);
      expect(dst.errorFrom(output, (x, y) => output.channels(words[index(x, y)[2]]))).toBeLessThan(ROUNDING);
    }
  });
});

function gaussian(deviation: number) {
  const radius = Math.ceil(4 * deviation);
  const weights = Array.from({ length: 2 * radius + 1 }, (_, i) => Math.exp(-((i - radius) ** 2) / 2 / deviation ** 2));
  const sum = weights.reduce((a, b) => a + b);
  return weights.map((weight) => weight / sum);
}

describe.each(TILINGS)('a blur with tiling %i', (tiling) => {
  const blocks = Uint8Array.from({ length: 4 * 45 * 31 }, (_, i) =>
    i % 4 === 3 || (i / 4) % 45 > 17 + 3 * (i % 4) !== i > 4 * 45 * 13 ? 255 : 0,
  );

  test.each([
    [0.1, 0.6, 1],
    [1, 2.9, 1.5],
    [3.5, 0.01, 2],
    [4, 0.01, 2],
    [4.6, 7.3, 2],
    [21, 9, 2],
  ])('of %f by %f is within %f levels of a true Gaussian', (deviationX, deviationY, levels) => {
    useFormat(vg, PREMULTIPLIED);
    const src = new TestImage(vg, VG.sRGBA_8888_PRE, 45, 31, blocks);
    const dst = new TestImage(vg, VG.sRGBA_8888_PRE, 43, 31);
    vg.gaussianBlur(dst.handle, src.handle, deviationX, deviationY, tiling);
    const pixel = src.sampler(PREMULTIPLIED, tiling);
    const [alongX, alongY] = [deviationX, deviationY].map(gaussian);
    const columns = new Map<number, number[]>();
    const column = (x: number, y: number) => {
      const at = (_: number, j: number) => pixel(x, y + j - (alongY.length - 1) / 2);
      if (!columns.has(x * 31 + y)) columns.set(x * 31 + y, weighted(1, alongY.length, (_, j) => alongY[j], at)); // prettier-ignore
      return columns.get(x * 31 + y)!;
    };
    const wanted = (x: number, y: number) =>
      weighted(alongX.length, 1, (i) => alongX[i], (i) => column(x + i - (alongX.length - 1) / 2, y)); // prettier-ignore
    expect(dst.errorFrom(PREMULTIPLIED, wanted)).toBeLessThan(levels);
  });
});

test.each([1, 5, 40, 1024])('a blur of %i leaves a flat colour as it is', (deviation) => {
  useFormat(vg, LINEAR_PREMULTIPLIED);
  const flat = Uint8Array.from({ length: 4 * 20 * 20 }, (_, i) => [255, 40, 200, 131][i % 4]);
  const [src, dst] = [new TestImage(vg, VG.sRGBA_8888, 20, 20, flat), new TestImage(vg, VG.sRGBA_8888, 20, 20)];
  vg.gaussianBlur(dst.handle, src.handle, deviation, deviation, VG.TILE_PAD);
  expect(dst.words()).toEqual(src.words());
});

test('a filter writes only where its images meet, even inside a shared parent', () => {
  useFormat(vg, STRAIGHT);
  const parent = new TestImage(vg, VG.sRGBA_8888, 16, 4);
  const before = parent.words();
  vg.colorMatrix(vg.childImage(parent.handle, 1, 1, 9, 3), vg.childImage(parent.handle, 10, 0, 5, 2), IDENTITY);
  const written = (i: number) => i % 16 >= 1 && i % 16 < 6 && i >= 16 && i < 48;
  expect(parent.words()).toEqual(before.map((word, i) => (written(i) ? before[i - 16 + 9] : word)));
});

test('every machine gives the same pixels, timed or not', async () => {
  const table = noise(256, 9);
  const light = [1, 0.8, 0.6, 90, 40, 60, 300, 80, 0, 3, 50];
  const filters: ((vg: Context, dst: VGImage, src: VGImage) => void)[] = [
    (vg, dst, src) => vg.gaussianBlur(dst, src, 2, 1, VG.TILE_REFLECT),
    (vg, dst, src) => vg.gaussianBlur(dst, src, 5, 11, VG.TILE_FILL),
    (vg, dst, src) => vg.gaussianBlur(dst, src, 60, 3, VG.TILE_REPEAT),
    (vg, dst, src) => vg.convolve(dst, src, 2, 2, 1, 1, [1, 2, -3, 4], 0.25, 0, VG.TILE_PAD),
    (vg, dst, src) => vg.lookup(dst, src, table, table, table, table, true, false),
    (vg, dst, src) => vg.morphologyQVG(dst, src, VG.DILATE_QVG, 7, 3, 3, 1, VG.TILE_FILL),
    (vg, dst, src) => vg.compositeQVG(dst, src, src, VG.BLEND_XOR_KHR),
    (vg, dst, src) => vg.displaceQVG(dst, src, src, 20, 9, VG.RED, VG.ALPHA),
    (vg, dst, src) => vg.specularLightQVG(dst, src, 2, 1, 8, VG.LIGHT_SPOT_QVG, light),
    (vg, dst) => vg.turbulenceQVG(dst, [0.03, 0, 1, 0, 0], [0.1, 5, -1, 0, 50], 3, 7, true),
  ];
  const results = (options: Partial<ContextOptions>) => {
    const vg = createContext({ width: 1, height: 1, ...options });
    const [src, dst] = [new TestImage(vg, VG.sRGBA_8888, 531, 70), new TestImage(vg, VG.sRGBA_8888, 531, 70)];
    const all = filters.map((filter) => {
      const bytes = Buffer.alloc(4 * 531 * 70);
      filter(vg, dst.handle, src.handle);
      vg.getImageSubData(dst.handle, bytes, 4 * 531, VG.sRGBA_8888, 0, 0, 531, 70);
      return bytes;
    });
    vg.close();
    return all;
  };
  const expected = results({ cores: 1 });
  for (const options of [{ machine: 'paper', simulator: await loadSimulator() }, { hostThreads: 2 }] as const) {
    expect(results(options).map((bytes, i) => bytes.equals(expected[i]))).toEqual(filters.map(() => true));
  }
});
