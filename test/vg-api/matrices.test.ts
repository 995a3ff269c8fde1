import { expect, test } from 'vitest';
import { MAX_FLOAT } from '../../src/geometry/float32.js';
import { VG } from '../../src/vg-api/constants.js';
import { expectError, recordedContext } from './recording-renderer.js';

const ONE_TO_NINE = [1, 2, 3, 4, 5, 6, 7, 8, 9];

test('each mode has its own matrix', () => {
  const { vg, draw } = recordedContext();
  vg.translate(1, 0);
  vg.seti(VG.MATRIX_MODE, VG.MATRIX_FILL_PAINT_TO_USER);
  vg.translate(2, 0);
  vg.seti(VG.MATRIX_MODE, VG.MATRIX_STROKE_PAINT_TO_USER);
  vg.translate(3, 0);
  vg.seti(VG.MATRIX_MODE, VG.MATRIX_GLYPH_USER_TO_SURFACE);
  vg.translate(4, 0);
  expect([draw.pathToSurface.tx, draw.fillPaintToUser.tx, draw.strokePaintToUser.tx, vg.getMatrix()[6]]).toEqual([
    1, 2, 3, 4,
  ]);
});

test('only the image matrix is projective', () => {
  const { vg } = recordedContext();
  vg.loadMatrix(ONE_TO_NINE);
  vg.multMatrix(ONE_TO_NINE);
  expect(vg.getMatrix()).toEqual([9, 12, 0, 24, 33, 0, 46, 62, 1]);
  vg.seti(VG.MATRIX_MODE, VG.MATRIX_IMAGE_USER_TO_SURFACE);
  vg.loadMatrix(ONE_TO_NINE);
  vg.multMatrix(ONE_TO_NINE);
  expect(vg.getMatrix()).toEqual([30, 36, 42, 66, 81, 96, 102, 126, 150]);
});

test.each([
  ['translate', [2, 3], [1, 0, 0, 0, 1, 0, 2, 3, 1]],
  ['scale', [2, 3], [2, 0, 0, 0, 3, 0, 0, 0, 1]],
  ['shear', [2, 3], [1, 3, 0, 2, 1, 0, 0, 0, 1]],
  ['rotate', [450, 0], [0, 1, 0, -1, 0, 0, 0, 0, 1]],
] as const)('%s multiplies on the right', (call, [a, b], matrix) => {
  const { vg } = recordedContext();
  vg.seti(VG.MATRIX_MODE, VG.MATRIX_IMAGE_USER_TO_SURFACE);
  vg.loadMatrix(ONE_TO_NINE);
  vg.multMatrix(matrix);
  const expected = vg.getMatrix();
  vg.loadMatrix(ONE_TO_NINE);
  vg[call](a, b);
  expect(vg.getMatrix()).toEqual(expected);
});

test('doubles give the same matrix as the floats that C would pass', () => {
  const [fromDoubles, fromFloats] = [(x: number) => x, Math.fround].map((round) => {
    const { vg } = recordedContext();
    vg.loadMatrix(ONE_TO_NINE.map((x) => round(x / 7)));
    vg.rotate(round(33.3));
    vg.translate(round(0.1), round(1e3 / 3));
    vg.multMatrix(ONE_TO_NINE.map((x) => round(x / 11)));
    return vg.getMatrix();
  });
  expect(fromDoubles).toEqual(fromFloats.map(Math.fround));
});

test('a matrix stays finite and affine', () => {
  const { vg } = recordedContext();
  vg.loadMatrix([NaN, 0, NaN, 0, Infinity, 0, 0, 0, NaN]);
  vg.scale(1, 2);
  vg.translate(Infinity, NaN);
  expect(vg.getMatrix()).toEqual([0, 0, 0, 0, MAX_FLOAT, 0, 0, 0, 1]);
  expectError(VG.ILLEGAL_ARGUMENT_ERROR, 'm', () => vg.loadMatrix([1, 0, 0, 1, 0, 0]));
});
