// The driver sizes a batch's buffers by bounds, and the kernels trust them.
import { describe, expect, test } from 'vitest';
import { type Context, createContext, SCHEDULES, VG } from '../../src/index.js';
import { alphas, fillColumns, polygon } from '../support/small-scenes.js';
import { withWatchedMemory } from './watched-memory.js';

const HEIGHT = 512;

/** Winds 200 times round the last of four columns. */
function tallCoil(vg: Context) {
  vg.seti(VG.FILL_RULE, VG.NON_ZERO);
  return polygon(vg, Array.from({ length: 200 }, () => [3, 0, 4, 0, 4, HEIGHT, 3, HEIGHT]).flat());
}

function scissorToFirstRow(vg: Context) {
  vg.seti(VG.SCISSORING, VG.TRUE);
  vg.setiv(VG.SCISSOR_RECTS, [0, 0, 4, 1]);
}

const CLIPPED_COILS: Record<string, (vg: Context) => void> = {
  'a scissored path': (vg) => {
    scissorToFirstRow(vg);
    vg.drawPath(tallCoil(vg), VG.FILL_PATH);
  },
  'a masked path': (vg) => {
    scissorToFirstRow(vg);
    vg.renderToMask(polygon(vg, [0, 0, 4, 0, 4, 1, 0, 1]), VG.FILL_PATH, VG.SET_MASK);
    vg.seti(VG.SCISSORING, VG.FALSE);
    vg.seti(VG.MASKING, VG.TRUE);
    vg.drawPath(tallCoil(vg), VG.FILL_PATH);
  },
  'a scissored path in the mask': (vg) => {
    scissorToFirstRow(vg);
    vg.renderToMask(tallCoil(vg), VG.FILL_PATH, VG.SET_MASK);
    vg.seti(VG.MASKING, VG.TRUE);
    fillColumns(vg);
  },
};

describe.each(SCHEDULES)('in the %s schedule', (schedule) => {
  test.each(Object.entries(CLIPPED_COILS))('%s has room for the strips of a taller draw beside it', (_, draw) => {
    const drawn = withWatchedMemory(0xff, () => {
      const vg = createContext({ width: 4, height: HEIGHT, schedule, hostThreads: 1 });
      fillColumns(vg, 0, 1);
      draw(vg);
      const all = alphas(vg);
      vg.close();
      return all;
    });
    expect(drawn.slice(-8)).toEqual([255, 0, 0, 0, 255, 0, 0, 255]);
  });
});
