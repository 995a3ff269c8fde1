// Images, paints, masks and filters, on the metered kernels and the paper's small LMB.
import { expect, test } from 'vitest';
import { type Context, loadSimulator, SCHEDULES, VG } from '../../src/index.js';
import {
  largestDifference,
  polygonPath,
  Random,
  randomScene,
  render,
  type Scene,
  usePaint,
} from '../support/scenes.js';

const simulator = await loadSimulator();
const [WIDTH, HEIGHT] = [93, 41];
const FORMATS = [VG.sRGBA_8888, VG.lARGB_8888_PRE, VG.sRGB_565, VG.sRGBA_4444, VG.sL_8, VG.A_8, VG.A_4, VG.BW_1];
const QUALITIES = [VG.IMAGE_QUALITY_NONANTIALIASED, VG.IMAGE_QUALITY_FASTER, VG.IMAGE_QUALITY_BETTER];
const TILINGS = [VG.TILE_FILL, VG.TILE_PAD, VG.TILE_REPEAT, VG.TILE_REFLECT];
const BLENDS = [VG.BLEND_SRC, VG.BLEND_SRC_OVER, VG.BLEND_DST_IN, VG.BLEND_MULTIPLY, VG.BLEND_ADDITIVE];

const numbers = (random: Random, length: number, least: number, most: number) =>
  Array.from({ length }, () => random.between(least, most));

function noise(vg: Context, random: Random, format = random.pick(FORMATS)) {
  const image = vg.createImage(format, WIDTH, HEIGHT, QUALITIES[0] | QUALITIES[1] | QUALITIES[2]);
  const bytes = Uint8Array.from(numbers(random, 4 * WIDTH * HEIGHT, 0, 256));
  vg.imageSubData(image, bytes, 4 * WIDTH, VG.sRGBA_8888, 0, 0, WIDTH, HEIGHT);
  return image;
}

function expectSamePixels(scene: Scene, options = {}) {
  const fast = render(scene, options);
  expect(new Set(fast).size).toBeGreaterThan(8);
  expect(largestDifference(render(scene, { ...options, machine: 'paper', simulator }), fast)).toBe(0);
}

const images: Scene = (vg) => {
  const random = new Random(1);
  usePaint(vg, [1, 0.5, 0.8, 0.9]);
  vg.seti(VG.MATRIX_MODE, VG.MATRIX_IMAGE_USER_TO_SURFACE);
  for (let draw = 0; draw < 24; draw++) {
    const [x, y] = [random.between(0, 150), random.between(0, 110)];
    const zoom = random.pick([0.2, 1, 1, 1.7]);
    if (draw % 4 === 0) vg.loadMatrix([1, 0, 0, 0, 1, 0, Math.floor(x), Math.floor(y), 1]);
    else vg.loadMatrix([zoom, 0.2, random.pick([0, 0.002]), -0.3, zoom, 0, x, y, 1]);
    vg.seti(VG.IMAGE_QUALITY, random.pick(QUALITIES));
    vg.seti(VG.IMAGE_MODE, random.pick([VG.DRAW_IMAGE_NORMAL, VG.DRAW_IMAGE_MULTIPLY, VG.DRAW_IMAGE_STENCIL]));
    vg.seti(VG.BLEND_MODE, random.pick([VG.BLEND_SRC_OVER, random.pick(BLENDS)]));
    vg.drawImage(noise(vg, random));
  }
  vg.setPixels(3, 5, noise(vg, random), 1, 2, 50, 30);
  vg.copyPixels(11, 7, 0, 0, 120, 60);
};

const patterns: Scene = (vg) => {
  const random = new Random(2);
  const paint = usePaint(vg);
  vg.setParameteri(paint, VG.PAINT_TYPE, VG.PAINT_TYPE_PATTERN);
  for (const tiling of TILINGS) {
    vg.paintPattern(paint, noise(vg, random));
    vg.setParameteri(paint, VG.PAINT_PATTERN_TILING_MODE, tiling);
    vg.seti(VG.IMAGE_QUALITY, random.pick(QUALITIES));
    vg.rotate(5);
    vg.drawPath(polygonPath(vg, [random.around(7, [100, 70], 100)]), VG.FILL_PATH);
  }
};

const clips = randomScene(3, (vg, random) => {
  const operation = random.pick([VG.SET_MASK, VG.UNION_MASK, VG.INTERSECT_MASK, VG.SUBTRACT_MASK]);
  vg.seti(VG.BLEND_MODE, random.pick([VG.BLEND_SRC_OVER, random.pick(BLENDS)]));
  vg.seti(VG.MASKING, random.pick([0, 1]));
  vg.seti(VG.SCISSORING, random.pick([0, 1]));
  vg.setiv(VG.SCISSOR_RECTS, numbers(random, random.pick([4, 12]), 0, 120).map(Math.floor));
  if (random.pick([true, false])) vg.mask(noise(vg, random), operation, 21, 13, WIDTH, HEIGHT);
  else vg.renderToMask(polygonPath(vg, [random.around(9, [0, 0], 120)]), VG.FILL_PATH, operation);
});

test.each(SCHEDULES)('images, patterns, blends, scissors and masks, by %s', (schedule) => {
  for (const scene of [images, patterns, clips]) expectSamePixels(scene, { schedule, lfbBytes: 4608 });
});

test('the same on a 16-bit surface, and with coverage mixed in linear light', () => {
  for (const scene of [images, clips]) expectSamePixels(scene, { format: VG.sRGB_565 });
  expectSamePixels(clips, { coverageMix: 'linear' });
});

const table = (random: Random) => numbers(random, 256, 0, 255).map(Math.floor);
const weights = (random: Random, length: number) => numbers(random, length, -3, 9).map(Math.floor);
const FILTERS = {
  colorMatrix: (vg, to, from, random) => vg.colorMatrix(to, from, numbers(random, 20, -0.3, 0.6)),
  convolve: (vg, to, from, random) =>
    vg.convolve(to, from, 7, 5, 2, 3, weights(random, 35), 0.01, 0, random.pick(TILINGS)),
  separableConvolve: (vg, to, from, random) =>
    vg.separableConvolve(
      to,
      from,
      15,
      9,
      4,
      3,
      weights(random, 15),
      weights(random, 9),
      0.001,
      0,
      random.pick(TILINGS),
    ),
  gaussianBlur: (vg, to, from, random) =>
    vg.gaussianBlur(to, from, random.pick([0.7, 3, 16]), 1.5, random.pick(TILINGS)),
  lookup: (vg, to, from, random) =>
    vg.lookup(to, from, table(random), table(random), table(random), table(random), 1, 0),
  lookupSingle: (vg, to, from, random) =>
    vg.lookupSingle(to, from, numbers(random, 256, 0, 2 ** 31).map(Math.floor), VG.RED, 0, 0),
  morphologyQVG: (vg, to, from, random) => vg.morphologyQVG(to, from, VG.DILATE_QVG, 5, 3, 2, 1, random.pick(TILINGS)),
  arithmeticQVG: (vg, to, from, random) => vg.arithmeticQVG(to, from, noise(vg, random), 0.5, 0.3, 0.3, 0),
  displaceQVG: (vg, to, from, random) => vg.displaceQVG(to, from, noise(vg, random), 9, 20, VG.RED, VG.ALPHA),
  diffuseLightQVG: (vg, to, from) =>
    vg.diffuseLightQVG(to, from, 2, 1, VG.LIGHT_POINT_QVG, [1, 0.8, 0.5, 30, 20, 40, 0, 0, 0, 0, 0]),
  turbulenceQVG: (vg, to) => vg.turbulenceQVG(to, [0.05, 0, 1, 0, 0], [0.08, 0, 1, 0, 0], 3, 7, 1),
};

test.each(Object.entries(FILTERS))('%s', (_, filter) => {
  expectSamePixels((vg) => {
    const random = new Random(4);
    for (let round = 0; round < 6; round++) {
      const target = noise(vg, random);
      vg.seti(VG.FILTER_FORMAT_LINEAR, round % 2);
      vg.seti(VG.FILTER_FORMAT_PREMULTIPLIED, random.pick([0, 1]));
      filter(vg, target, noise(vg, random), random);
      vg.setPixels(100 * (round % 2), 45 * (round >> 1), target, 0, 0, WIDTH, HEIGHT);
    }
  });
});
