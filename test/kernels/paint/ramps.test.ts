/** Gradients against the formulas of sections 9.3.1 to 9.3.3 of the specification. */
import { describe, expect, test } from 'vitest';
import { createContext, VG } from '../../../src/index.js';
import { polygonPath, rectangle, render, SIZE, SPREADS, usePaint } from '../../support/scenes.js';

const STOPS = [
  [0, 1, 0, 0, 1],
  [0.3, 0, 1, 0.5, 0.4],
  [1, 0, 0.2, 1, 1],
];
/** A ramp is right to half a level, or else to a quarter of a pixel. Its rounding adds half a level, and the blend one. */
const LEVELS = 2;
const NEARBY = [-4, -3, -2, -1, 0, 1, 2, 3, 4].flatMap((sixteenths) => [
  [sixteenths / 16, 0],
  [0, sixteenths / 16],
]);

const linear = ([x0, y0, x1, y1]: number[], x: number, y: number) =>
  ((x1 - x0) * (x - x0) + (y1 - y0) * (y - y0)) / ((x1 - x0) ** 2 + (y1 - y0) ** 2);

function radial([cx, cy, fx, fy, radius]: number[], x: number, y: number) {
  const [dx, dy, ox, oy] = [x - fx, y - fy, fx - cx, fy - cy];
  const root = Math.sqrt(radius ** 2 * (dx ** 2 + dy ** 2) - (dx * oy - dy * ox) ** 2);
  return (dx * ox + dy * oy + root) / (radius ** 2 - (ox ** 2 + oy ** 2));
}

const GRADIENTS = [
  { type: VG.PAINT_TYPE_LINEAR_GRADIENT, token: VG.PAINT_LINEAR_GRADIENT, at: linear, shape: [30, 20, 70, 45] },
  { type: VG.PAINT_TYPE_RADIAL_GRADIENT, token: VG.PAINT_RADIAL_GRADIENT, at: radial, shape: [50, 60, 50, 60, 45] },
  { type: VG.PAINT_TYPE_RADIAL_GRADIENT, token: VG.PAINT_RADIAL_GRADIENT, at: radial, shape: [50, 60, 70, 45, 45] },
] as const;

function spreadOut(spread: number, t: number) {
  if (spread === VG.COLOR_RAMP_SPREAD_PAD) return Math.min(1, Math.max(0, t));
  return spread === VG.COLOR_RAMP_SPREAD_REPEAT ? t - Math.floor(t) : Math.abs(t - 2 * Math.round(t / 2));
}

/** Premultiplied, from 0 to 255. */
function rampColour(t: number, premultiplied: boolean) {
  const [from, to] = t < STOPS[1][0] ? STOPS : STOPS.slice(1);
  const along = (t - from[0]) / (to[0] - from[0]);
  const mix = (a: number, b: number) => a + along * (b - a);
  const alpha = mix(from[4], to[4]);
  const channel = (i: number) => (premultiplied ? mix(from[i] * from[4], to[i] * to[4]) : alpha * mix(from[i], to[i]));
  return [channel(1), channel(2), channel(3), alpha].map((value) => 255 * value);
}

describe.each(GRADIENTS)('the gradient $shape', ({ type, token, at, shape }) => {
  test.each(SPREADS.flatMap((spread) => [[spread, true] as const, [spread, false] as const]))(
    'follows the formula with spread %i, premultiplied %s',
    (spread, premultiplied) => {
      const pixels = render((vg) => {
        const paint = usePaint(vg);
        vg.setParameteri(paint, VG.PAINT_TYPE, type);
        vg.setParameterfv(paint, token, shape);
        vg.setParameterfv(paint, VG.PAINT_COLOR_RAMP_STOPS, STOPS.flat());
        vg.setParameteri(paint, VG.PAINT_COLOR_RAMP_SPREAD_MODE, spread);
        vg.setParameteriv(paint, VG.PAINT_COLOR_RAMP_PREMULTIPLIED, [Number(premultiplied)]);
        vg.scale(2, 1);
        vg.seti(VG.MATRIX_MODE, VG.MATRIX_FILL_PAINT_TO_USER);
        vg.loadMatrix([1, 0.5, 0, 0, 1, 0, 5, -20, 1]);
        vg.drawPath(polygonPath(vg, [rectangle(0, 0, SIZE.width, SIZE.height)]), VG.FILL_PATH);
      });
      let worst = 0;
      for (let pixel = 0; pixel < SIZE.width * SIZE.height; pixel += 5) {
        const colours = NEARBY.map(([right, up]) => {
          const x = ((pixel % SIZE.width) + 0.5 + right) / 2 - 5;
          const y = Math.floor(pixel / SIZE.width) + 0.5 + up + 20 - x / 2;
          return rampColour(spreadOut(spread, at([...shape], x, y)), premultiplied);
        });
        for (let i = 0; i < 4; i++) {
          const [level, levels] = [pixels[4 * pixel + i], colours.map((colour) => colour[i])];
          worst = Math.max(worst, level - Math.max(...levels), Math.min(...levels) - level);
        }
      }
      expect(worst).toBeLessThan(LEVELS);
    },
  );
});

test.each([0, 0.2, 1])('on straight alpha, a gradient over an alpha of %d keeps its colours to two levels', (under) => {
  const backdrop = [0.2, 0.4, 0.8, under];
  const vg = createContext({ width: 500, height: 1, format: VG.sRGBA_8888 });
  vg.setfv(VG.CLEAR_COLOR, backdrop);
  vg.clear(0, 0, 500, 1);
  const paint = usePaint(vg);
  vg.setParameteri(paint, VG.PAINT_TYPE, VG.PAINT_TYPE_LINEAR_GRADIENT);
  vg.setParameterfv(paint, VG.PAINT_LINEAR_GRADIENT, [0, 0, 500, 0]);
  vg.setParameterfv(paint, VG.PAINT_COLOR_RAMP_STOPS, STOPS.flat());
  vg.drawPath(polygonPath(vg, [rectangle(0, 0, 500, 1)]), VG.FILL_PATH);
  const pixels = vg.toRgba();
  vg.close();
  for (let x = 0; x < 500; x++) {
    const source = rampColour((x + 0.5) / 500, true);
    const kept = (255 - source[3]) * under;
    const alpha = source[3] + kept;
    const expected = [0, 1, 2].map((i) => (255 * (source[i] + kept * backdrop[i])) / alpha).concat(alpha);
    expected.forEach((level, i) => expect(Math.abs(pixels[4 * x + i] - level)).toBeLessThan(LEVELS));
  }
});
