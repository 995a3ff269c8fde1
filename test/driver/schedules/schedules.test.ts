/** The streamed and object schedules, held against the resident one and against themselves. */
import { describe, expect, test } from 'vitest';
import { type ContextOptions, createContext, MACHINES, VG } from '../../../src/index.js';
import {
  atQuality,
  largestDifference,
  polygonPath,
  randomScene,
  render,
  type Scene,
  SIZE,
  tigerScene,
  usePaint,
} from '../../support/scenes.js';
import { BLENDS, generalScene, SCENES } from './scenes.js';

type Options = Partial<ContextOptions>;

/** Fine enough for the exact plotter, which is the only one that `streamed` has. */
const EXACT = { tolerance: 0.03 };
const REGION = { x: 67, y: 29, width: 101, height: 77 };

function expectSame(scene: Scene, base: Options, variants: Options[]) {
  const expected = render(scene, base);
  expect(new Set(expected).size).toBeGreaterThan(2);
  for (const variant of variants) {
    expect(largestDifference(render(scene, { ...base, ...variant }), expected), JSON.stringify(variant)).toBe(0);
  }
}

describe.each(Object.entries(SCENES))('%s', (_, scene) => {
  test.each(['aliased', 'faster', 'better'] as const)('streamed is resident with the exact plotter: %s', (quality) => {
    const streamed: Options[] = [{ schedule: 'streamed' }, { schedule: 'streamed', machine: 'paper' }];
    expectSame(atQuality(quality, scene), EXACT, streamed);
    expectSame(atQuality(quality, scene), { ...EXACT, format: VG.sRGB_565, region: REGION }, streamed);
  });

  test('streamed is the same with any switches, on any cores', () => {
    const switches = [1, 2, 3, 4, 5, 6, 7].map((off) => ({
      prefetch: !(off & 1),
      batching: !(off & 2),
      lmbEdgeTable: !(off & 4),
    }));
    const cores = [1, 7, 16].map((count) => ({ cores: count, hostThreads: 3 }));
    expectSame(scene, { schedule: 'streamed', machine: 'paper', format: VG.sRGB_565 }, [...switches, ...cores]);
  });

  test.each([VG.sRGBA_8888_PRE, VG.sRGB_565])('object is the same with any buffer, on any cores: %i', (format) => {
    expectSame(scene, { schedule: 'object', format }, [
      { machine: 'paper' },
      { machine: 'paper', lfbBytes: 768, cores: 3, hostThreads: 3 },
      { lfbBytes: 1 << 20, hostThreads: 2 },
      { cores: 16, hostThreads: 5 },
    ]);
  });
});

describe('object differs from resident only by rounding', () => {
  test.each(['aliased', 'faster', 'better'] as const)('by a level at most in any one draw: %s', (quality) => {
    for (let seed = 1; seed <= 20; seed++) {
      const scene = atQuality(quality, (vg) => {
        vg.setfv(VG.CLEAR_COLOR, [0.9, 0.3, 0.6, 0.8]);
        vg.clear(0, 0, vg.width, vg.height);
        const drawPath = vg.drawPath.bind(vg);
        vg.drawPath = (path) => drawPath(path, seed % 2 ? VG.FILL_PATH : VG.STROKE_PATH);
        randomScene(1000 * seed, undefined, 1)(vg);
      });
      expect(largestDifference(render(scene, { schedule: 'object' }), render(scene))).toBeLessThanOrEqual(1);
    }
  });

  test('not at all in opaque, aliased draws, which shows their order', () => {
    for (const format of [VG.sRGBA_8888_PRE, VG.sRGB_565]) {
      expectSame(atQuality('aliased', tigerScene), { format, region: REGION }, [
        { schedule: 'object', hostThreads: 3 },
      ]);
    }
  });

  test('not at all in draws that the frame buffer cannot merge', () => {
    expectSame(generalScene(BLENDS.slice(2, 4)), { format: VG.sRGBA_8888 }, [{ schedule: 'object', machine: 'paper' }]);
  });

  test.each(Object.entries(SCENES))('by a few levels where draws pile up: %s', (_, scene) => {
    expect(largestDifference(render(scene, { schedule: 'object' }), render(scene))).toBeLessThanOrEqual(8);
  });
});

test.each([VG.sRGBX_8888, VG.sRGBA_8888, VG.lRGBA_8888_PRE, VG.sRGBA_5551, VG.sL_8])(
  'the schedules agree on a surface of format %i',
  (format) => {
    const others: Options[] = [
      { schedule: 'streamed', machine: 'paper' },
      { schedule: 'object', machine: 'paper' },
    ];
    expectSame(randomScene(9), { ...EXACT, format }, others.slice(0, 1));
    expectSame(atQuality('aliased', tigerScene), { format }, others);
  },
);

test('streamed draws a surface in bands if its mask would be too large', () => {
  const scene: Scene = (vg) => {
    usePaint(vg);
    const sliver: [number, number][] = [
      [1, 0],
      [8000, 99],
      [7000, 90],
    ];
    vg.drawPath(polygonPath(vg, [sliver]), VG.FILL_PATH);
  };
  expectSame(scene, { ...EXACT, width: 8192, height: 100 }, [{ schedule: 'streamed' }]);
});

test.each([
  [{ schedule: 'tiled' }, /schedule must be one of resident, streamed, object, not 'tiled'/],
  [{ prefetch: 'no' }, /prefetch must be true or false, not "no"/],
  [{ schedule: 'object', lfbBytes: 700 }, /lfbBytes must be at least 768 for 12 threads a core, not 700/],
  [{ schedule: 'object', machine: 'paper', lfbBytes: 40_000 }, /is too small.*local frame buffer/],
  [{ schedule: 'streamed', machine: { ...MACHINES.paper, lmbVectors: 500 } }, /LMB .* is too small/],
])('%j is refused', (options, message) => {
  expect(() => createContext({ ...SIZE, ...(options as Options) })).toThrow(message);
});
