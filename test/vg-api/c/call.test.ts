import { expect, test } from 'vitest';
import { VG } from '../../../src/vg-api/constants.js';
import { callC } from '../../../src/vg-api/c/call.js';
import { SIGNATURES } from '../../../src/vg-api/c/table.js';
import * as chapters from '../../../src/vg-api/chapters/index.js';
import { contentsOf } from '../../geometry/shapes.js';
import { expectError, newPath, recordedContext } from '../recording-renderer.js';

const misaligned = new Uint8Array(64).subarray(1);

test('the table and the chapters have the same functions, with the same number of arguments', () => {
  const inChapters = Object.values(chapters).flatMap(({ prototype }) =>
    Object.entries(Object.getOwnPropertyDescriptors(prototype))
      .filter(([name]) => name !== 'constructor')
      .map(([name, { value }]) => `${name}/${(value as () => void).length}`),
  );
  const inTable = SIGNATURES.filter(({ name }) => !name.startsWith('vgu')).map(
    ({ method, parameters }) =>
      `${method}/${parameters.filter(({ role }) => role !== 'count' && role !== 'output').length}`,
  );
  expect(inTable.sort()).toEqual(inChapters.sort());
});

test('a count limits what is read and written', () => {
  const { vg } = recordedContext();
  callC(vg, 'vgSetfv', [VG.STROKE_DASH_PATTERN, 3, Float32Array.of(1.5, 2, 3, 4)]);
  const out = Int32Array.of(9, 9, 9, 9);
  callC(vg, 'vgGetiv', [VG.STROKE_DASH_PATTERN, 2, out]);
  expectError(VG.ILLEGAL_ARGUMENT_ERROR, 'count', () => callC(vg, 'vgGetiv', [VG.STROKE_DASH_PATTERN, 4, out]));
  expect([...out]).toEqual([1, 2, 9, 9]);
  callC(vg, 'vgSetfv', [VG.STROKE_DASH_PATTERN, 0, null]);
  expect(callC(vg, 'vgGetVectorSize', [VG.STROKE_DASH_PATTERN])).toBe(0);
});

test.each([
  ['vgLoadMatrix', [null], 'm'],
  ['vgGetMatrix', [misaligned], 'm'],
  ['vgMultMatrix', [new Float32Array(8)], 'm'],
  ['vgSetfv', [VG.CLEAR_COLOR, -4, new Float32Array(4)], 'count'],
  ['vgGetfv', [VG.CLEAR_COLOR, 0, new Float32Array(4)], 'count'],
  ['vgReadPixels', [misaligned, 4, VG.sRGB_565, 0, 0, 1, 1], 'data'],
  ['vgReadPixels', [new Uint8Array(8), -4, VG.sRGB_565, 0, 0, 1, 2], 'data'],
])('%s checks its pointer', (name, args, argument) => {
  expectError(VG.ILLEGAL_ARGUMENT_ERROR, argument, () => callC(recordedContext().vg, name, args));
});

test("untyped bytes are read in the path's datatype", () => {
  const { vg, renderer } = recordedContext();
  const path = newPath(vg, VG.PATH_DATATYPE_S_16);
  callC(vg, 'vgAppendPathData', [path, 1, Uint8Array.of(VG.HLINE_TO_ABS, 99), Uint8Array.of(0xfe, 0xff)]);
  vg.drawPath(path, VG.FILL_PATH);
  expect(contentsOf(renderer.path.data).coords).toEqual([-2]);
});

test('with a negative stride, later rows lie before the pointer', () => {
  const { vg, renderer } = recordedContext();
  callC(vg, 'vgReadPixels', [new Uint8Array(32).subarray(20), -8, VG.sRGBA_8888, 0, 0, 1, 3]);
  const { bytes, offset, stride } = renderer.pixels;
  expect([bytes.byteOffset, offset, stride]).toEqual([4, 16, -8]);
});

test('a recorded error writes nothing and keeps its own code', () => {
  const { vg } = recordedContext({ errors: 'record' });
  const out = Float32Array.of(7);
  callC(vg, 'vgGetParameterfv', [0, VG.PAINT_COLOR, 1, out]);
  expect([callC(vg, 'vgGetError', []), out[0]]).toEqual([VG.BAD_HANDLE_ERROR, 7]);
});
