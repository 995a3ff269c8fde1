import { describe, expect, test } from 'vitest';
import { type Context, createContext, loadSimulator, VG } from '../../../src/index.js';
import { premultiplied } from '../../support/blend-model.js';
import { modelFormat, noise } from '../../support/colour-model.js';
import { largestDifference, pixelsOf, type Random, randomScene, render, SIZE, usePaint } from '../../support/scenes.js';
import { fillColumns, openSmall } from '../../support/small-scenes.js';

const { IMAGE_QUALITY_NONANTIALIASED: NEAREST, IMAGE_QUALITY_FASTER: FASTER, IMAGE_QUALITY_BETTER: BETTER } = VG;
const FILL = [0.2, 0.4, 1, 0.6];
const modulo = (i: number, n: number) => ((i % n) + n) % n;
const TILINGS = {
  FILL: (i: number, n: number) => (i >= 0 && i < n ? i : NaN),
  PAD: (i: number, n: number) => Math.min(Math.max(i, 0), n - 1),
  REPEAT: modulo,
  REFLECT: (i: number, n: number) => Math.min(modulo(i, 2 * n), 2 * n - 1 - modulo(i, 2 * n)),
};

function imageOf(vg: Context, format: number, width: number, height: number, bytes = noise(4 * width * height, 7)) {
  const image = vg.createImage(format as never, width, height, NEAREST | FASTER | BETTER);
  vg.imageSubData(image, bytes, 4 * width, format as never, 0, 0, width, height);
  return image;
}

function usePattern(vg: Context, image: ReturnType<typeof imageOf>, tiling: string) {
  const paint = usePaint(vg);
  vg.setParameteri(paint, VG.PAINT_TYPE, VG.PAINT_TYPE_PATTERN);
  vg.setParameteri(paint, VG.PAINT_PATTERN_TILING_MODE, VG[`TILE_${tiling}` as 'TILE_PAD']);
  vg.paintPattern(paint, image);
  vg.setfv(VG.TILE_FILL_COLOR, FILL);
  vg.seti(VG.MATRIX_MODE, VG.MATRIX_FILL_PAINT_TO_USER);
}

/** Premultiplied, out of 255. */
function modelSample(format: number, width: number, height: number, tiling: keyof typeof TILINGS, smooth: boolean) {
  const model = modelFormat(format);
  const bytes = noise(4 * width * height, 7);
  function texel(i: number, j: number) {
    const [x, y] = [TILINGS[tiling](i, width), TILINGS[tiling](j, height)];
    return premultiplied(Number.isNaN(x + y) ? FILL : model.straight(model.wordAt(bytes, 4 * width * y, x))).map(
      (c) => 255 * c,
    );
  }
  const between = (a: number[], b: number[], share: number) => a.map((c, i) => c + (b[i] - c) * share);
  return (u: number, v: number) => {
    if (!smooth) return texel(Math.floor(u), Math.floor(v));
    const [i, j] = [Math.floor(u - 0.5), Math.floor(v - 0.5)];
    const row = (y: number) => between(texel(i, y), texel(i + 1, y), u - 0.5 - i);
    return between(row(j), row(j + 1), v - 0.5 - j);
  };
}

/** `expected` may give undefined for a pixel that it has no opinion on. */
function worstError(vg: Context, expected: (x: number, y: number) => number[] | undefined) {
  const pixels = pixelsOf(vg);
  let worst = -Infinity;
  for (let at = 0; at < pixels.length; at += 4) {
    const colour = expected(((at / 4) % vg.width) + 0.5, Math.floor(at / 4 / vg.width) + 0.5) ?? [];
    worst = Math.max(worst, ...colour.map((c, i) => Math.abs(c - pixels[at + i])));
  }
  return Math.abs(worst);
}

// Mixing in linear light keeps a draw in floats, and changes no pixel that is wholly covered.
describe.each([
  { arithmetic: 'bytes', coverageMix: 'surface', allowed: 2.1 },
  { arithmetic: 'floats', coverageMix: 'linear', allowed: 0.51 },
] as const)('in $arithmetic', ({ coverageMix, allowed }) => {
  const MATRICES = [
    [1, 0, 0, 1, 9, 5],
    [1, 0, 0, 1, -4007, 3.3],
    [2.3, 0, 0, 1.7, 8.03, 4.02],
    [-0.61, 0, 0, 0.43, 20.013, 7.017],
    [1.31, 0.73, -0.52, 1.13, 15.07, 2.01],
  ];

  test.each(Object.keys(TILINGS) as (keyof typeof TILINGS)[])(
    'a pattern that tiles by %s is sampled as the model is',
    (tiling) => {
      const vg = openSmall({ width: 45, height: 27, coverageMix });
      for (const [format, width, height] of [
        [VG.sRGBA_8888_PRE, 21, 18],
        [VG.sRGBA_4444, 7, 5],
        [VG.sRGB_565, 1, 2],
      ]) {
        usePattern(vg, imageOf(vg, format, width, height), tiling);
        for (const [a, b, c, d, e, f] of MATRICES) {
          for (const quality of [NEAREST, FASTER]) {
            vg.loadMatrix([a, b, 0, c, d, 0, e, f, 1]);
            vg.seti(VG.IMAGE_QUALITY, quality);
            vg.clear(0, 0, vg.width, vg.height);
            fillColumns(vg);
            const sample = modelSample(format, width, height, tiling, quality === FASTER);
            const area = a * d - b * c;
            const error = worstError(vg, (x, y) => {
              const [u, v] = [(d * (x - e) - c * (y - f)) / area, (a * (y - f) - b * (x - e)) / area];
              const onBorder = [u, v].some((t) => Math.abs(t - Math.round(t)) < 1e-4);
              return onBorder && quality === NEAREST ? undefined : sample(u, v);
            });
            expect(error, `format ${format}, matrix ${a} ${e}, quality ${quality}`).toBeLessThan(allowed);
          }
        }
      }
    },
  );

  test('an image in perspective is sampled through the inverse matrix', () => {
    const vg = openSmall({ width: 40, height: 30, coverageMix });
    const sample = modelSample(VG.sRGBA_8888, 16, 12, 'PAD', true);
    vg.seti(VG.MATRIX_MODE, VG.MATRIX_IMAGE_USER_TO_SURFACE);
    vg.loadMatrix([4, 0, 1 / 32, 0, 3, 0, 0, 0, 1]);
    vg.drawImage(imageOf(vg, VG.sRGBA_8888, 16, 12));
    const error = worstError(vg, (x, y) => {
      const u = x / (4 - x / 32);
      const v = (y * (1 + u / 32)) / 3;
      return v < 11.5 ? sample(u, v) : v > 13 ? [0, 0, 0, 0] : undefined;
    });
    expect(error).toBeLessThan(allowed);
  });

  test('BETTER enlarges by a cubic that keeps a flat colour flat and stays near bilinear on a ramp', () => {
    const vg = openSmall({ width: 64, height: 20, coverageMix });
    const ramp = Uint8Array.from({ length: 4 * 16 * 5 }, (_, i) => [255, 77, 200, 10 * ((i >> 2) % 16)][i % 4]);
    vg.seti(VG.IMAGE_QUALITY, BETTER);
    vg.seti(VG.MATRIX_MODE, VG.MATRIX_IMAGE_USER_TO_SURFACE);
    vg.scale(4, 4);
    vg.drawImage(imageOf(vg, VG.sRGBA_8888_PRE, 16, 5, ramp));
    expect(worstError(vg, (x) => (x > 6 && x < 58 ? [10 * (x / 4 - 0.5), 200, 77, 255] : undefined))).toBeLessThan(
      allowed,
    );
  });
});

describe('one-pixel stripes that are shrunk', () => {
  /** How far the opaque pixels stray from grey. */
  function moire(quality: typeof BETTER, draw: (vg: Context, image: ReturnType<typeof imageOf>) => void) {
    const vg = openSmall({ width: 60, height: 40 });
    const stripes = Uint8Array.from({ length: 4 * 600 * 600 }, (_, i) => (i % 4 === 0 || i & 4 ? 255 : 0));
    vg.seti(VG.IMAGE_QUALITY, quality);
    vg.seti(VG.MATRIX_MODE, VG.MATRIX_IMAGE_USER_TO_SURFACE);
    draw(vg, imageOf(vg, VG.sRGBA_8888, 600, 600, stripes));
    return worstError(vg, (x, y) => (x > 2 && y > 2 && x < 50 && y < 30 ? [127.5, 127.5, 127.5, 255] : undefined));
  }

  const through = (matrix: number[]) => (vg: Context, image: ReturnType<typeof imageOf>) => {
    vg.loadMatrix(matrix);
    vg.drawImage(image);
  };

  test.each([
    ['by 0.11', through([0.11, 0, 0, 0, 0.11, 0, 0, 0, 1])],
    ['by 0.55', through([0.55, 0, 0, 0, 0.55, 0, 0, 0, 1])],
    ['by 0.55, off the grid', through([0.55, 0, 0, 0, 0.55, 0, -0.4, -0.3, 1])],
    ['along one axis, and turned', through([0.213, 0.1, 0, -1, 2, 0, 0, -60, 1])],
    ['in perspective', through([0.3, 0, 0, 0, 0.3, 0.004, 0, 0, 1])],
    [
      'as a pattern',
      (vg: Context, image: ReturnType<typeof imageOf>) => {
        usePattern(vg, image, 'REPEAT');
        vg.scale(0.033, 0.033);
        fillColumns(vg);
      },
    ],
  ])('%s become grey at BETTER, and alias at FASTER', (_, draw) => {
    expect(moire(BETTER, draw)).toBeLessThan(24);
    expect(moire(FASTER, draw)).toBeGreaterThan(100);
  });
});

test.each([0, 0.25, 0.5, 0.7])('a shrunk line is filtered once, at %d of a pixel off the grid', (offset) => {
  const vg = openSmall({ width: 8, height: 2 });
  const line = Uint8Array.from({ length: 4 * 64 * 8 }, (_, i) => (i % 4 === 0 || (i >> 4) % 16 === 4 ? 255 : 0));
  vg.seti(VG.IMAGE_QUALITY, BETTER);
  vg.seti(VG.MATRIX_MODE, VG.MATRIX_IMAGE_USER_TO_SURFACE);
  vg.loadMatrix([0.25, 0, 0, 0, 0.25, 0, -offset, 0, 1]);
  vg.drawImage(imageOf(vg, VG.sRGBA_8888, 64, 8, line));
  const tentAt = (x: number) =>
    [4.125, 4.375, 4.625, 4.875].reduce((sum, at) => sum + (255 / 4) * Math.max(0, 1 - Math.abs(x + offset - at)), 0);
  expect(worstError(vg, (x) => [tentAt(x), tentAt(x), tentAt(x), 255])).toBeLessThan(10);
});

describe.each(['sRGBA_8888_PRE', 'sRGBA_8888', 'sRGB_565', 'lRGBA_8888_PRE', 'sRGBA_4444'] as const)(
  'random images and blends on %s',
  (name) => {
    const FORMATS = [VG.sRGBA_8888_PRE, VG.sRGBA_8888_PRE, VG.sRGBA_8888, VG.sRGBX_8888, VG.lRGBA_8888_PRE, VG.A_8];
    const BLENDS = [
      VG.BLEND_SRC_OVER,
      VG.BLEND_SRC_OVER,
      VG.BLEND_SRC_OVER,
      VG.BLEND_SRC,
      VG.BLEND_MULTIPLY,
      VG.BLEND_HUE_QVG,
      VG.BLEND_XOR_KHR,
      VG.BLEND_COLORDODGE_KHR,
    ];

    const scene = (flushes: boolean) =>
      randomScene(
        5,
        (vg: Context, random: Random) => {
          const image = imageOf(vg, random.pick(FORMATS), random.pick([1, 9, 70, 190]), random.pick([2, 13, 140]));
          vg.seti(VG.BLEND_MODE, random.pick(BLENDS));
          vg.seti(VG.IMAGE_QUALITY, random.pick([NEAREST, FASTER, BETTER]));
          vg.seti(VG.IMAGE_MODE, random.pick([VG.DRAW_IMAGE_NORMAL, VG.DRAW_IMAGE_MULTIPLY, VG.DRAW_IMAGE_STENCIL]));
          usePaint(vg, random.colour());
          vg.seti(VG.MATRIX_MODE, VG.MATRIX_IMAGE_USER_TO_SURFACE);
          const patterned = random.pick([false, false, true]);
          if (patterned) usePattern(vg, image, random.pick(Object.keys(TILINGS)));
          const [sx, sy, shear, w] = random.pick([
            [1, 1, 0, 0],
            [1, 1, 0, 0],
            [2.7, 1.4, 0, 0],
            [0.4, -0.7, 0, 0],
            [1.1, 0.9, 0.5, 0],
            [1, 1, 0, 0.004],
          ]);
          vg.loadMatrix([
            sx,
            shear,
            w,
            -shear,
            sy,
            0,
            Math.round(random.between(-40, 150)),
            Math.round(random.between(-40, 120)),
            1,
          ]);
          vg.seti(VG.MATRIX_MODE, VG.MATRIX_PATH_USER_TO_SURFACE);
          if (patterned) fillColumns(vg, -30, 70);
          else vg.drawImage(image);
          vg.destroyImage(image);
          if (flushes) vg.flush();
        },
        60,
      );
    const format = VG[name];
    const expected = render(scene(false), { format });

    test('are the same on the paper machine, on several threads, and with a flush after each', () => {
      expect(largestDifference(render(scene(false), { format, machine: 'paper' }), expected)).toBe(0);
      expect(largestDifference(render(scene(false), { format, cores: 3, hostThreads: 2 }), expected)).toBe(0);
      expect(largestDifference(render(scene(true), { format }), expected)).toBe(0);
    });

    test('are the same on the timed machine, which copies its streams and traps a stray access', async () => {
      const simulator = await loadSimulator();
      expect(largestDifference(render(scene(true), { format, machine: 'paper', simulator }), expected)).toBe(0);
    });

    test('are the same in a region', () => {
      const region = { x: 37, y: 21, width: 90, height: 77 };
      const vg = createContext({ ...SIZE, format, region, hostThreads: 1 });
      scene(false)(vg);
      const part = Uint8Array.from({ length: 4 * region.width * region.height }, (_, i) => {
        const row = Math.floor(i / (4 * region.width));
        return expected[4 * ((region.y + row) * SIZE.width + region.x) + (i % (4 * region.width))];
      });
      expect(largestDifference(pixelsOf(vg), part)).toBe(0);
      vg.close();
    });
  },
);
