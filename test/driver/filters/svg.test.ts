import { afterEach, beforeEach, expect, test } from 'vitest';
import { type Context, createContext, VG } from '../../../src/index.js';
import { FILTER_FORMATS, TestImage, TILINGS, useFormat, weighted } from './model.js';

const [STRAIGHT, PREMULTIPLIED, , LINEAR_PREMULTIPLIED] = FILTER_FORMATS;
const ROUNDING = 0.55;

let vg: Context;
let src: TestImage;
let dst: TestImage;
beforeEach(() => {
  vg = createContext({ width: 1, height: 1, hostThreads: 1 });
  useFormat(vg, PREMULTIPLIED);
  src = new TestImage(vg, VG.sRGBA_8888_PRE, 14, 9);
  dst = new TestImage(vg, VG.sARGB_8888_PRE, 14, 9);
});
afterEach(() => vg.close());

test('a float kernel biases premultiplied colours by the alpha that results', () => {
  const kernel = [0.3, -0.25, 0.5, 0.125];
  vg.convolveQVG(dst.handle, src.handle, 2, 2, 0, 0, kernel, 0.2, VG.TILE_PAD);
  const pixel = src.sampler(PREMULTIPLIED);
  const wanted = (x: number, y: number) => {
    const sums = weighted(2, 2, (i, j) => kernel[3 - 2 * i - j], (i, j) => pixel(x + i, y + j)); // prettier-ignore
    return sums.map((sum, channel) => sum + (channel === 3 ? 0.2 : 0.2 * (sums[3] + 0.2)));
  };
  expect(dst.errorFrom(PREMULTIPLIED, wanted)).toBeLessThan(ROUNDING);
});

test.each(TILINGS)('morphology takes the extremes of a window with tiling %i', (tiling) => {
  const pixel = src.sampler(PREMULTIPLIED, tiling);
  for (const [width, height] of [
    [1, 1],
    [3, 2],
    [18, 1],
    [2, 7],
  ]) {
    for (const operation of [VG.ERODE_QVG, VG.DILATE_QVG]) {
      vg.morphologyQVG(dst.handle, src.handle, operation, width, height, 2, 1, tiling);
      const wanted = (x: number, y: number) => {
        const window = Array.from({ length: width * height }, (_, i) =>
          pixel(x - 2 + (i % width), y - 1 + Math.floor(i / width)),
        );
        return [0, 1, 2, 3].map((c) => (operation === VG.ERODE_QVG ? Math.min : Math.max)(...window.map((p) => p[c])));
      };
      expect(dst.errorFrom(PREMULTIPLIED, wanted)).toBeLessThan(ROUNDING);
    }
  }
});

test('arithmetic combines two images in the filter format', () => {
  useFormat(vg, LINEAR_PREMULTIPLIED);
  const other = new TestImage(vg, VG.sRGBA_4444, 14, 9);
  vg.arithmeticQVG(dst.handle, src.handle, other.handle, 0.7, 0.5, -0.3, 0.1);
  const [first, second] = [src, other].map((image) => image.sampler(LINEAR_PREMULTIPLIED));
  const wanted = (x: number, y: number) =>
    first(x, y).map((a, c) => 0.7 * a * second(x, y)[c] + 0.5 * a - 0.3 * second(x, y)[c] + 0.1);
  expect(dst.errorFrom(LINEAR_PREMULTIPLIED, wanted)).toBeLessThan(ROUNDING);
});

test.each([
  [VG.BLEND_SRC_OVER, (a: number) => [1, 1 - a]],
  [VG.BLEND_SRC_IN, (_: number, b: number) => [b, 0]],
  [VG.BLEND_DST_ATOP_KHR, (a: number, b: number) => [1 - b, a]],
  [VG.BLEND_XOR_KHR, (a: number, b: number) => [1 - b, 1 - a]],
])('Porter-Duff mode %i mixes premultiplied colours in the filter space', (mode, shares) => {
  useFormat(vg, FILTER_FORMATS[2]);
  const backdrop = new TestImage(vg, VG.sRGBA_8888, 14, 9);
  vg.compositeQVG(dst.handle, src.handle, backdrop.handle, mode);
  const [first, second] = [src, backdrop].map((image) => image.sampler(LINEAR_PREMULTIPLIED));
  const wanted = (x: number, y: number) => {
    const [ofFirst, ofSecond] = shares(first(x, y)[3], second(x, y)[3]);
    return first(x, y).map((value, c) => ofFirst * value + ofSecond * second(x, y)[c]);
  };
  expect(dst.errorFrom(LINEAR_PREMULTIPLIED, wanted)).toBeLessThan(ROUNDING);
});

test('displacement fetches the nearest pixel, and nothing from outside', () => {
  const map = new TestImage(vg, VG.sRGBA_8888, 14, 9);
  vg.displaceQVG(dst.handle, src.handle, map.handle, 8, -4, VG.BLUE, VG.RED);
  const [pixel, shift] = [src.sampler(PREMULTIPLIED), map.sampler(STRAIGHT)];
  const wanted = (x: number, y: number) => {
    const [u, v] = [x + 8 * (shift(x, y)[2] - 0.5), y - 4 * (shift(x, y)[0] - 0.5)].map(Math.round);
    return u < 0 || v < 0 || u >= 14 || v >= 9 ? [0, 0, 0, 0] : pixel(u, v);
  };
  expect(dst.errorFrom(PREMULTIPLIED, wanted)).toBeLessThan(0.01);
});

const unit = (vector: number[]) => vector.map((value) => value / Math.hypot(...vector));
const dot = (a: number[], b: number[]) => a.reduce((sum, value, i) => sum + value * b[i], 0);

/** SVG's Sobel kernels: the slope along `i`, from whichever of the nine heights exist. */
function slope(height: (i: number, j: number) => number | undefined) {
  const [before, after] = [-1, 1].map((i) => (height(i, 0) === undefined ? 0 : i));
  const lines = [-1, 0, 1].filter((j) => height(0, j) !== undefined);
  const rise = lines.reduce((sum, j) => sum + (j === 0 ? 2 : 1) * (height(after, j)! - height(before, j)!), 0);
  return (2 * rise) / (lines.length + 1) / (after - before);
}

test.each([VG.LIGHT_DISTANT_QVG, VG.LIGHT_POINT_QVG, VG.LIGHT_SPOT_QVG])('light %i follows the Phong model', (type) => {
  const [colour, position, target] = [[1, 0.5, 0.25], [3, 7, 12], [8, 4, 0]]; // prettier-ignore
  const pixel = src.sampler(PREMULTIPLIED);
  const height = (x: number, y: number) => (x < 0 || y < 0 || x >= 14 || y >= 9 ? undefined : 1.5 * pixel(x, y)[3]);
  const lit = (x: number, y: number, reflect: (normal: number[], toLight: number[]) => number) => {
    const normal = unit([-slope((i, j) => height(x + i, y + j)), -slope((i, j) => height(x + j, y + i)), 1]);
    const place = type === VG.LIGHT_DISTANT_QVG ? [0, 0, 0] : [x + 0.5, y + 0.5, height(x, y)!];
    const toLight = unit(position.map((value, i) => value - place[i]));
    const cosine = dot(toLight, unit(position.map((value, i) => value - target[i])));
    const beam = type !== VG.LIGHT_SPOT_QVG ? 1 : cosine < Math.cos(Math.PI / 9) ? 0 : cosine ** 5;
    return colour.map((value) => value * beam * reflect(normal, toLight));
  };
  const light = [...colour, ...position, ...target, 5, 20];

  vg.diffuseLightQVG(dst.handle, src.handle, 1.5, 1.2, type, light);
  const matt = (x: number, y: number) => [...lit(x, y, (normal, toLight) => 1.2 * dot(normal, toLight)), 1];
  expect(dst.errorFrom(PREMULTIPLIED, matt)).toBeLessThan(ROUNDING);

  vg.specularLightQVG(dst.handle, src.handle, 1.5, 0.9, 20, type, light);
  const shiny = (x: number, y: number) => {
    const highlight = lit(x, y, (normal, [i, j, k]) => 0.9 * Math.max(0, dot(normal, unit([i, j, k + 1]))) ** 20);
    return [...highlight, Math.max(...highlight)];
  };
  expect(dst.errorFrom(PREMULTIPLIED, shiny)).toBeLessThan(ROUNDING);
});

function turbulence(axisX: number[], axisY: number[], octaves: number, seed: number, fractal: boolean) {
  const image = new TestImage(vg, VG.sRGBA_8888, 14, 9);
  vg.turbulenceQVG(image.handle, axisX, axisY, octaves, seed, fractal);
  return image.words();
}

test('noise is neutral on its lattice, and varies with the seed between', () => {
  const lattice = [1, -3, 1, 0, 0];
  expect(new Set(turbulence(lattice, lattice, 4, 1, false))).toEqual(new Set([0]));
  expect(new Set(turbulence(lattice, lattice, 4, 1, true))).toEqual(new Set([0x80808080]));
  const between = [0.3, 0.4, 1, 0, 0];
  expect(new Set(turbulence(between, between, 2, 1, true)).size).toBe(14 * 9);
  expect(turbulence(between, between, 2, 1, true)).not.toEqual(turbulence(between, between, 2, 2, true));
});

test('stitched noise meets itself across its tile', () => {
  const edges = (tileLength: number) => {
    const words = turbulence([0.05, 0, 4, 0, tileLength], [0.1, 0.5, 1, 0, 0], 3, 5, true);
    return [0, 13].map((column) => words.filter((_, i) => i % 14 === column));
  };
  expect(edges(52)[0]).toEqual(edges(52)[1]);
  expect(edges(0)[0]).not.toEqual(edges(0)[1]);
});
