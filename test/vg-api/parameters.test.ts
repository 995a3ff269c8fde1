import { expect, test } from 'vitest';
import { createContext } from '../../src/index.js';
import { MAX_FLOAT } from '../../src/geometry/float32.js';
import { Cap, Join } from '../../src/geometry/stroke-style.js';
import { VG } from '../../src/vg-api/constants.js';
import { FillRule, Quality } from '../../src/kernels/shared/modes.js';
import { expectError, recordedContext } from './recording-renderer.js';

test('constants reach the renderer in its own terms', () => {
  const { vg, draw } = recordedContext();
  vg.seti(VG.FILL_RULE, VG.NON_ZERO);
  vg.seti(VG.RENDERING_QUALITY, VG.RENDERING_QUALITY_FASTER);
  vg.setiv(VG.STROKE_CAP_STYLE, [VG.CAP_SQUARE]);
  vg.setfv(VG.STROKE_JOIN_STYLE, [VG.JOIN_BEVEL + 0.9]);
  vg.seti(VG.STROKE_DASH_PHASE_RESET, VG.TRUE);
  expect(draw).toMatchObject({
    fillRule: FillRule.NonZero,
    quality: Quality.Faster,
    stroke: { cap: Cap.Square, join: Join.Bevel, dashPhaseReset: true },
  });
});

test('getters return what was set, while the renderer gets what is safe', () => {
  const { vg, draw } = recordedContext();
  vg.setf(VG.STROKE_LINE_WIDTH, Infinity);
  vg.setf(VG.STROKE_MITER_LIMIT, NaN);
  vg.setfv(VG.CLEAR_COLOR, [-1, 2, NaN, 0.1]);
  expect([vg.getf(VG.STROKE_LINE_WIDTH), vg.getf(VG.STROKE_MITER_LIMIT)]).toEqual([Infinity, NaN]);
  expect(vg.getfv(VG.CLEAR_COLOR)).toEqual([-1, 2, NaN, Math.fround(0.1)]);
  expect(draw.stroke).toMatchObject({ width: MAX_FLOAT, miterLimit: 1 });
  expect(draw.clearColour).toEqual([0, 1, 0, Math.fround(0.1)]);
});

test('a float becomes an integer by flooring and saturating, and an integer keeps every bit', () => {
  const { vg } = recordedContext();
  vg.setfv(VG.SCISSOR_RECTS, [-0.5, 1e20, -1e20, NaN]);
  expect(vg.getiv(VG.SCISSOR_RECTS)).toEqual([-1, 2 ** 31 - 1, -(2 ** 31), 0]);
  vg.setiv(VG.SCISSOR_RECTS, [2 ** 24 + 1, 0, 0, 0]);
  expect([vg.getiv(VG.SCISSOR_RECTS)[0], vg.getfv(VG.SCISSOR_RECTS)[0]]).toEqual([2 ** 24 + 1, 2 ** 24]);
});

test.each([
  [
    [1, 2, 3],
    [1, 2],
  ],
  [
    [-1, 2],
    [0, 2],
  ],
  [[0, -2, 5], []],
  [
    [NaN, Infinity],
    [0, MAX_FLOAT],
  ],
])('the dash pattern %j draws as %j', (pattern, dashes) => {
  const { vg, draw } = recordedContext();
  vg.setfv(VG.STROKE_DASH_PATTERN, pattern);
  expect(draw.stroke.dashes).toEqual(dashes);
  expect(vg.getfv(VG.STROKE_DASH_PATTERN)).toEqual(pattern);
});

test('a list is cut at its limit, and setting it again replaces nothing', () => {
  const { vg, draw } = recordedContext();
  const pattern = new Float32Array(vg.geti(VG.MAX_DASH_COUNT) + 2).fill(1);
  vg.setfv(VG.STROKE_DASH_PATTERN, pattern);
  const { dashes } = draw.stroke;
  vg.setfv(VG.STROKE_DASH_PATTERN, pattern);
  expect(draw.stroke.dashes).toBe(dashes);
  expect(vg.getVectorSize(VG.STROKE_DASH_PATTERN)).toBe(pattern.length - 2);
});

test('limits are read-only and agree with each other', () => {
  const { vg } = recordedContext();
  vg.seti(VG.MAX_IMAGE_PIXELS, 1);
  expect(vg.geti(VG.MAX_IMAGE_PIXELS)).toBe(vg.geti(VG.MAX_IMAGE_WIDTH) * vg.geti(VG.MAX_IMAGE_HEIGHT));
  expect(vg.geti(VG.MAX_IMAGE_BYTES)).toBe(4 * vg.geti(VG.MAX_IMAGE_PIXELS));
});

test('a refused value changes nothing', () => {
  const { vg } = recordedContext();
  expectError(VG.ILLEGAL_ARGUMENT_ERROR, 'value', () => vg.seti(VG.FILL_RULE, 0 as never));
  expectError(VG.ILLEGAL_ARGUMENT_ERROR, 'paramType', () => vg.setf(VG.CLEAR_COLOR, 1));
  expectError(VG.ILLEGAL_ARGUMENT_ERROR, 'paramType', () => vg.getf(0x1107 as never));
  expectError(VG.ILLEGAL_ARGUMENT_ERROR, 'values', () => vg.setfv(VG.CLEAR_COLOR, [1, 1, 1]));
  expectError(VG.ILLEGAL_ARGUMENT_ERROR, 'values', () => vg.setiv(VG.SCISSOR_RECTS, [1, 1]));
  expectError(VG.ILLEGAL_ARGUMENT_ERROR, 'values', () => vg.setfv(VG.CLEAR_COLOR, null as never));
  expect([vg.geti(VG.FILL_RULE), vg.getfv(VG.CLEAR_COLOR)]).toEqual([VG.EVEN_ODD, [0, 0, 0, 0]]);
});

test('a NaN comes back with the bits that it was set with, whichever NaN came before', () => {
  const vg = createContext({ width: 1, height: 1 });
  const bitsOf = (values) => [...new Uint32Array(Float32Array.from(values).buffer)];
  // V8 stores into an array in other ways as a function warms up.
  for (let round = 0; round < 200; round++) {
    const bits = 0x7fc00000 + (round % 3);
    const values = new Float32Array(Uint32Array.of(bits, bits, bits, bits).buffer);
    vg.setfv(VG.CLEAR_COLOR, values);
    vg.setfv(VG.STROKE_DASH_PATTERN, values);
    vg.setf(VG.STROKE_LINE_WIDTH, values[0]);
    expect(bitsOf(vg.getfv(VG.STROKE_DASH_PATTERN))).toEqual([bits, bits, bits, bits]);
    expect(bitsOf(vg.getfv(VG.CLEAR_COLOR))).toEqual([bits, bits, bits, bits]);
    expect(bitsOf(vg.getfv(VG.STROKE_LINE_WIDTH))).toEqual([bits]);
    expect(bitsOf(Float32Array.of(vg.getf(VG.STROKE_LINE_WIDTH)))).toEqual([bits]);
  }
  vg.close();
});
