import { expect, test } from 'vitest';
import { Paint } from '../../src/driver/shading/paint.js';
import { VG } from '../../src/vg-api/constants.js';
import { PaintType, Spread } from '../../src/kernels/shared/modes.js';
import { expectError, recordedContext } from './recording-renderer.js';

function boundPaint() {
  const context = recordedContext();
  const paint = context.vg.createPaint();
  context.vg.setPaint(paint, VG.FILL_PATH | VG.STROKE_PATH);
  return { ...context, paint };
}

test('packed colours are clamped and rounded', () => {
  const { vg, paint } = boundPaint();
  vg.setColor(paint, 0xfe017f80);
  expect(vg.getColor(paint)).toBe(0xfe017f80);
  vg.setParameterfv(paint, VG.PAINT_COLOR, [2, -1, 0.5, NaN]);
  expect(vg.getColor(paint)).toBe(0xff008000);
});

test('a destroyed paint lives until it is no longer bound', () => {
  const { vg, renderer, draw, paint } = boundPaint();
  vg.setColor(paint, 0xff0000ff);
  vg.destroyPaint(paint);
  expectError(VG.BAD_HANDLE_ERROR, 'paint', () => vg.setColor(paint, 0));
  vg.setPaint(VG.INVALID_HANDLE, VG.FILL_PATH);
  vg.setColor(vg.createPaint(), 0);
  expect([draw.fillPaint.red, draw.strokePaint.red, renderer.forgottenPaints.length]).toEqual([0, 1, 0]);
  expect([vg.getPaint(VG.FILL_PATH), vg.getPaint(VG.STROKE_PATH)]).toEqual([VG.INVALID_HANDLE, paint]);
  const look = draw.strokePaint;
  vg.setPaint(VG.INVALID_HANDLE, VG.STROKE_PATH);
  expect(renderer.forgottenPaints).toEqual([look]);
});

test('gradients reach the renderer, and the next paint inherits none of it', () => {
  const { vg, draw, paint } = boundPaint();
  vg.setParameteri(paint, VG.PAINT_TYPE, VG.PAINT_TYPE_RADIAL_GRADIENT);
  vg.setParameteri(paint, VG.PAINT_COLOR_RAMP_SPREAD_MODE, VG.COLOR_RAMP_SPREAD_REFLECT);
  vg.setParameteri(paint, VG.PAINT_COLOR_RAMP_PREMULTIPLIED, VG.FALSE);
  vg.setParameteriv(paint, VG.PAINT_LINEAR_GRADIENT, [1, 2, 3, 4]);
  vg.setParameterfv(paint, VG.PAINT_RADIAL_GRADIENT, [1, 2, NaN, 4, 5]);
  vg.setParameterfv(paint, VG.PAINT_COLOR_RAMP_STOPS, [0, 1, 0, 0, 1]);
  vg.setColor(paint, 0x12345678);
  expect(draw.fillPaint).toMatchObject({
    type: PaintType.RadialGradient,
    spread: Spread.Reflect,
    premultipliedRamp: false,
    linear: [1, 2, 3, 4],
    radial: [1, 2, 0, 4, 5],
  });
  vg.setPaint(VG.INVALID_HANDLE, VG.FILL_PATH | VG.STROKE_PATH);
  vg.destroyPaint(paint);
  const next = vg.createPaint();
  vg.setPaint(next, VG.FILL_PATH);
  expect(draw.fillPaint).toEqual(new Paint());
  expect(vg.getParameterfv(next, VG.PAINT_COLOR_RAMP_STOPS)).toEqual([]);
});

const grey = (offset: number, level: number) => [offset, level, level, level, 1];

test.each([
  ['ends are added', [grey(0.5, 0.25)], [grey(0, 0.25), grey(0.5, 0.25), grey(1, 0.25)]],
  ['colours are clamped', [grey(0, 7), grey(1, -7)], [grey(0, 1), grey(1, 0)]],
  ['offsets outside 0..1 are skipped', [grey(2, 0), grey(0, 1), grey(NaN, 0)], [grey(0, 1), grey(1, 1)]],
  ['equal offsets are kept', [grey(0, 1), grey(0, 0), grey(1, 0)], [grey(0, 1), grey(0, 0), grey(1, 0)]],
  ['disorder gives black to white', [grey(1, 0.5), grey(0, 0.5)], [grey(0, 0), grey(1, 1)]],
])('colour stops: %s', (_, given, used) => {
  const { vg, renderer, draw, paint } = boundPaint();
  vg.setParameterfv(paint, VG.PAINT_COLOR_RAMP_STOPS, given.flat());
  vg.setParameterfv(paint, VG.PAINT_COLOR_RAMP_STOPS, given.flat());
  expect(draw.fillPaint.stops).toEqual(used.flat());
  expect(vg.getParameterfv(paint, VG.PAINT_COLOR_RAMP_STOPS)).toEqual(given.flat());
  expect(renderer.forgottenPaints).toHaveLength(1);
});
