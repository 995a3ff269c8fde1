/** A block of one colour, or of one column, is kept short in the LMB. That may never show. */
import { expect, test } from 'vitest';
import { VG } from '../../../src/index.js';
import { largestDifference, polygonPath, Random, render, type Scene, usePaint } from '../../support/scenes.js';

const SIZE = { width: 330, height: 40 };
const BLENDS = [VG.BLEND_SRC_OVER, VG.BLEND_SRC_OVER, VG.BLEND_SRC_OVER, VG.BLEND_MULTIPLY];

/** Upright rectangles leave every kind of block. After a flush, all are fetched from the surface in full. */
function rectangles(seed: number, flushes: boolean): Scene {
  return (vg) => {
    const random = new Random(seed);
    vg.setfv(VG.CLEAR_COLOR, random.colour());
    vg.clear(0, 0, SIZE.width, SIZE.height);
    for (let draw = 0; draw < 8; draw++) {
      if (flushes) vg.flush();
      const [left, right] = [random.between(-40, 200), random.between(130, 370)];
      const [bottom, top] = [random.between(-20, 20), random.between(20, 60)];
      usePaint(vg, [...random.colour().slice(0, 3), random.pick([0.3, 0.6, 1])]);
      vg.seti(VG.BLEND_MODE, random.pick(BLENDS));
      const corners = [
        [left, bottom],
        [right, bottom],
        [right, top],
        [left, top],
      ];
      vg.drawPath(polygonPath(vg, [corners]), VG.FILL_PATH);
    }
  };
}

test.each([VG.sRGBA_8888_PRE, VG.sRGBA_8888, VG.sRGB_565])(
  'short blocks are painted as full ones are, in format %i',
  (format) => {
    for (let seed = 1; seed <= 30; seed++) {
      const options = { ...SIZE, format };
      expect(largestDifference(render(rectangles(seed, false), options), render(rectangles(seed, true), options))).toBe(
        0,
      );
    }
  },
);
