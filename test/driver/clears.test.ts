import { expect, test } from 'vitest';
import { VG } from '../../src/index.js';
import { atQuality, largestDifference, randomScene, render, SIZE } from '../support/scenes.js';

const AREAS = [
  [3, 5, 1, 1],
  [8, 16, 64, 8],
  [-20, 100, 131, 900],
  [-5, -5, 2 ** 31 - 1, 2 ** 31 - 1],
  [SIZE.width, 0, 10, 10],
];

test.each(['aliased', 'faster', 'better'] as const)('a clear at %s quality replaces just its pixels', (quality) => {
  const scene = atQuality(quality, randomScene(4, undefined, 8));
  const before = render(scene);
  for (const [x, y, width, height] of AREAS) {
    const cleared = render((vg) => {
      scene(vg);
      vg.setfv(VG.CLEAR_COLOR, [1, 0.5, 0, 0.4]);
      vg.clear(x, y, width, height);
    });
    const expected = before.slice();
    for (let row = Math.max(y, 0); row < Math.min(y + height, SIZE.height); row++) {
      for (let column = Math.max(x, 0); column < Math.min(x + width, SIZE.width); column++) {
        expected.set([102, 51, 0, 102], 4 * (row * SIZE.width + column));
      }
    }
    expect(largestDifference(cleared, expected), `from ${x}, ${y}`).toBe(0);
  }
});
