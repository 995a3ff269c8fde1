import { expect, test, vi } from 'vitest';
import { createContext, VG } from '../../../src/index.js';
import { Camera } from '../../../src/remote/server/camera.js';

test('a picture that is too large is reduced, the right way up, and its memory is declared once', () => {
  const vg = createContext({ width: 100, height: 301, hostThreads: 1 });
  vg.setfv(VG.CLEAR_COLOR, [1, 0, 0, 1]);
  vg.clear(0, 0, 100, 150);
  vg.setfv(VG.CLEAR_COLOR, [0, 0, 1, 1]);
  vg.clear(60, 150, 40, 151);
  const willHold = vi.fn();
  const camera = new Camera(willHold, 4000);
  camera.take(vg, vg.region);
  const { width, height, reduction, data } = camera.take(vg, vg.region);
  expect([width, height, reduction, willHold.mock.calls.length]).toEqual([33, 100, 3, 1]);
  const at = (x, y) => [...data.subarray(4 * (y * width + x)).subarray(0, 4)];
  for (let y = 0; y < 48; y++) {
    expect([at(0, y), at(32, y)]).toEqual([
      [0, 0, 0, 0],
      [0, 0, 255, 255],
    ]);
    expect([at(0, 99 - y), at(32, 99 - y)]).toEqual(Array(2).fill([255, 0, 0, 255]));
  }
});
