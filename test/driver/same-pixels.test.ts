/** A picture depends on its calls alone: never on the machine, its threads, the region or flushes. */
import { describe, expect, test } from 'vitest';
import { createContext, MACHINES, type Rect, VG, VGError } from '../../src/index.js';
import { atQuality, largestDifference, randomScene, render, type Scene, SIZE, tigerScene } from '../support/scenes.js';

const ONE_TO_SIXTEEN = Array.from({ length: 16 }, (_, i) => i + 1);
const SCENES = { tiger: tigerScene, 'random scene 1': randomScene(1), 'random scene 2': randomScene(2) };
const FORMATS = { premultiplied: VG.sRGBA_8888_PRE, straight: VG.sRGBA_8888, RGB565: VG.sRGB_565 };
const REGIONS: Rect[] = [
  { x: 0, y: 0, width: 101, height: 75 },
  { x: 67, y: 29, width: 136, height: 120 },
  { x: 99, y: 70, width: 1, height: 1 },
];

function cropped(pixels: Uint8Array, { x, y, width, height }: Rect) {
  const part = new Uint8Array(4 * width * height);
  for (let row = 0; row < height; row++) {
    const start = 4 * ((y + row) * SIZE.width + x);
    part.set(pixels.subarray(start, start + 4 * width), 4 * width * row);
  }
  return part;
}

const flushingEveryDraw =
  (scene: Scene): Scene =>
  (vg) => {
    const drawPath = vg.drawPath.bind(vg);
    vg.drawPath = (path, modes) => {
      drawPath(path, modes);
      vg.flush();
    };
    scene(vg);
  };

describe.each(Object.entries(SCENES))('%s', (_, scene) => {
  test('is the same on 1 to 16 cores, and on 1 to 16 host threads', () => {
    const expected = render(scene);
    expect(new Set(expected).size).toBeGreaterThan(200);
    for (const count of ONE_TO_SIXTEEN) {
      const onCores = render(scene, { machine: 'paper', cores: count, hostThreads: 2 });
      expect(largestDifference(onCores, expected), `${count} cores`).toBe(0);
      expect(largestDifference(render(scene, { hostThreads: count }), expected), `${count} threads`).toBe(0);
    }
  });

  describe.each(Object.entries(FORMATS))('on a %s surface', (_name, format) => {
    test.each(['aliased', 'faster', 'better'] as const)('at %s quality is the same however it is cut up', (quality) => {
      const whole = atQuality(quality, scene);
      const expected = render(whole, { format });
      for (const machine of ['desktop', 'paper'] as const) {
        const options = { format, machine, hostThreads: 2 };
        expect(largestDifference(render(whole, options), expected), machine).toBe(0);
        expect(largestDifference(render(flushingEveryDraw(whole), options), expected), `${machine}, flushed`).toBe(0);
        for (const region of REGIONS) {
          const part = render(whole, { ...options, region });
          expect(largestDifference(part, cropped(expected, region)), `${machine}, from x = ${region.x}`).toBe(0);
        }
      }
    });
  });
});

test('any LMB that is accepted draws the same, and one that is too small is refused', () => {
  const scene = randomScene(3);
  const expected = render(scene);
  const withLmb = (lmbVectors: number) => render(scene, { machine: { ...MACHINES.paper, lmbVectors } });
  for (const vectors of [2048, 3000, 5000, 12_000, 24_576, 30_000]) {
    expect(largestDifference(withLmb(vectors), expected), `${vectors} vectors`).toBe(0);
  }
  expect(() => withLmb(600)).toThrow(VGError);
  expect(() => withLmb(600)).toThrow(/LMB of machine 'paper' \(600 vectors for 12 threads\) is too small/);
});

test('every core runs work items', () => {
  const vg = createContext({ ...SIZE, machine: 'paper', hostThreads: 1 });
  tigerScene(vg);
  const { workItemsPerCore } = vg.statistics();
  vg.close();
  expect(workItemsPerCore).toHaveLength(7);
  expect(Math.min(...workItemsPerCore)).toBeGreaterThan(0);
});
