// A draw joins its batch before it is shaded. One that never is must leave every pixel as it was.
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { Clipping } from '../../src/driver/clipping/clipping.js';
import { Gradients } from '../../src/driver/shading/gradients.js';
import { OutOfDeviceMemory } from '../../src/gpgpu-sim/errors.js';
import { type Context, SCHEDULES, VG } from '../../src/index.js';
import { fillColumns, openSmall, polygon, useColour } from '../support/small-scenes.js';

const FORMATS = [
  'sRGBA_8888_PRE',
  'sRGBA_8888',
  'lRGBA_8888',
  'sRGB_565',
  'sRGBA_4444',
  'sL_8',
  'A_8',
  'BW_1',
] as const;

function drawGradient(vg: Context) {
  const paint = vg.createPaint();
  vg.setParameteri(paint, VG.PAINT_TYPE, VG.PAINT_TYPE_LINEAR_GRADIENT);
  vg.setParameterfv(paint, VG.PAINT_COLOR_RAMP_STOPS, [0, 1, 0, 0, 0.5, 1, 0, 1, 0, 0.5]);
  vg.setPaint(paint, VG.FILL_PATH);
  vg.drawPath(polygon(vg, [0.5, 0, 6, 0, 3.5, 1]), VG.FILL_PATH);
}

describe.each(SCHEDULES)('in the %s schedule', (schedule) => {
  function coloured(format: (typeof FORMATS)[number]) {
    const vg = openSmall({ schedule, format: VG[format] });
    useColour(vg, 0xe0c09073);
    fillColumns(vg, 0, 4);
    return vg;
  }

  function runOutOfMemoryInShading(times: number) {
    const recordOf = vi.spyOn(Gradients.prototype, 'recordOf');
    onTestFinished(() => recordOf.mockRestore());
    for (let i = 0; i < times; i++) {
      recordOf.mockImplementationOnce(() => {
        throw new OutOfDeviceMemory('No room for a gradient');
      });
    }
  }

  test('a draw that finds no memory for its clip at first still stays inside it', () => {
    const pixels = [true, false].map((fails) => {
      const vg = coloured('sRGBA_8888_PRE');
      vg.setiv(VG.SCISSOR_RECTS, [1, 0, 2, 1]);
      vg.seti(VG.SCISSORING, VG.TRUE);
      const apply = vi.spyOn(Clipping.prototype, 'apply');
      if (fails) {
        apply.mockImplementationOnce(() => {
          throw new OutOfDeviceMemory('No room for a clip');
        });
      }
      useColour(vg, 0x0000ff80);
      fillColumns(vg, 0, 6);
      expect(apply).toHaveBeenCalledTimes(fails ? 2 : 1);
      apply.mockRestore();
      return vg.toRgba();
    });
    expect(pixels[0]).toEqual(pixels[1]);
  });

  test.each(FORMATS)('a paint whose matrix has no inverse changes nothing: %s', (format) => {
    const vg = coloured(format);
    vg.seti(VG.MATRIX_MODE, VG.MATRIX_FILL_PAINT_TO_USER);
    vg.scale(0, 1);
    drawGradient(vg);
    expect(vg.toRgba()).toEqual(coloured(format).toRgba());
  });

  test('a draw that is refused for want of memory changes nothing', () => {
    const vg = coloured('sRGBA_8888_PRE');
    runOutOfMemoryInShading(2);
    expect(() => drawGradient(vg)).toThrow(expect.objectContaining({ code: VG.OUT_OF_MEMORY_ERROR }));
    expect(vg.toRgba()).toEqual(coloured('sRGBA_8888_PRE').toRgba());
  });

  test('a draw that is tried again with more room is drawn once', () => {
    const [expected, vg] = [coloured('sRGBA_8888_PRE'), coloured('sRGBA_8888_PRE')];
    drawGradient(expected);
    runOutOfMemoryInShading(1);
    drawGradient(vg);
    expect(vg.toRgba()).toEqual(expected.toRgba());
  });
});
