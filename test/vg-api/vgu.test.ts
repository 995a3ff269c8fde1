import { expect, test } from 'vitest';
import { callC } from '../../src/vg-api/c/call.js';
import { VG } from '../../src/vg-api/constants.js';
import type { Context } from '../../src/vg-api/context.js';
import type { VGPath } from '../../src/vg-api/handles.js';
import { VGU } from '../../src/vg-api/vgu/constants.js';
import * as vgu from '../../src/vg-api/vgu/index.js';
import type { Quad } from '../../src/vg-api/vgu/warps.js';
import { Dice, path as parse } from '../geometry/shapes.js';
import { contentsOf, expectError, newPath, recordedContext } from './recording-renderer.js';

type Shape = (vg: Context, path: VGPath) => number;

test.each<[string, Shape]>([
  ['M 1 2 L 3 4', (vg, path) => vgu.line(vg, path, 1, 2, 3, 4)],
  ['M 1 2 L 3 4 L 5 6 Z', (vg, path) => vgu.polygon(vg, path, [1, 2, 3, 4, 5, 6], true)],
  ['M 1 2', (vg, path) => vgu.polygon(vg, path, Float32Array.of(1, 2), false)],
  ['M 1 2 h 3 v 4 h -3 Z', (vg, path) => vgu.rect(vg, path, 1, 2, 3, 4)],
  [
    'M 1 0 h 6 a 1 2 0 1 2 v 0 a 1 2 0 -1 2 h -6 a 1 2 0 -1 -2 v 0 a 1 2 0 1 -2 Z',
    (vg, path) => vgu.roundRect(vg, path, 0, 0, 8, 4, 2, 99),
  ],
  ['M 4 2 a 3 2 0 -6 0 a 3 2 0 6 0 Z', (vg, path) => vgu.ellipse(vg, path, 1, 2, 6, 4)],
  ['M 2 0 A 2 1 0 -2 0', (vg, path) => vgu.arc(vg, path, 0, 0, 4, 2, 0, 180, VGU.ARC_OPEN)],
  ['M 0 1 B 2 1 0 0 -1 B 2 1 0 -2 0 Z', (vg, path) => vgu.arc(vg, path, 0, 0, 4, 2, 90, -270, VGU.ARC_CHORD)],
  ['M 7 5 A 2 1 0 5 6 L 5 5 Z', (vg, path) => vgu.arc(vg, path, 5, 5, 4, 2, 720, 90, VGU.ARC_PIE)],
])('%s', (text, add) => {
  const { vg } = recordedContext();
  const path = newPath(vg);
  const { segments, coords } = parse(text);
  expect(add(vg, path)).toBe(VGU.NO_ERROR);
  expect(contentsOf(vg, path)).toEqual([segments, Array.from(coords, (value) => expect.closeTo(value, 6))]);
});

test("shapes are in user units, whatever the path's scale and bias", () => {
  const { vg } = recordedContext();
  const path = vg.createPath(VG.PATH_FORMAT_STANDARD, VG.PATH_DATATYPE_S_16, 0.25, 3, 0, 0, VG.PATH_CAPABILITY_ALL);
  vgu.ellipse(vg, path, 10, 20, 5, 8);
  expect(vg.pathBounds(path)).toEqual({ minX: 7.5, minY: 16, width: 5, height: 8 });
});

test.each<[number, string, Shape]>([
  [VGU.BAD_HANDLE_ERROR, 'path', (vg) => vgu.line(vg, VG.INVALID_HANDLE, 0, 0, 1, 1)],
  [VGU.ILLEGAL_ARGUMENT_ERROR, 'height', (vg, path) => vgu.rect(vg, path, 0, 0, 1, 0)],
  [VGU.ILLEGAL_ARGUMENT_ERROR, 'points', (vg, path) => vgu.polygon(vg, path, [1, 2, 3], true)],
  [VGU.ILLEGAL_ARGUMENT_ERROR, 'points', (vg, path) => callC(vg, 'vguPolygon', [path, null, 1, 0]) as number],
  [VGU.ILLEGAL_ARGUMENT_ERROR, 'arcType', (vg, path) => callC(vg, 'vguArc', [path, 0, 0, 1, 1, 0, 9, 0]) as number],
  [VGU.OUT_OF_MEMORY_ERROR, 'angleExtent', (vg, path) => vgu.arc(vg, path, 0, 0, 1, 1, 0, 1e30, VGU.ARC_PIE)],
  [
    VGU.PATH_CAPABILITY_ERROR,
    'path',
    (vg, path) => {
      vg.clearPath(path, 0);
      return vgu.ellipse(vg, path, 0, 0, 1, 1);
    },
  ],
])('error %d in %s is thrown or returned, and never reaches getError', (code, argument, add) => {
  const throwing = recordedContext().vg;
  expectError(code, argument, () => add(throwing, newPath(throwing)));
  const { vg } = recordedContext({ errors: 'record' });
  const path = newPath(vg);
  expect([add(vg, path), vg.getError(), contentsOf(vg, path)]).toEqual([code, VG.NO_ERROR, [[], []]]);
});

test('a warp takes each corner to its partner', () => {
  const square: Quad = [0, 0, 1, 0, 0, 1, 1, 1];
  const dice = new Dice(1);
  const randomQuad = () => square.map((value) => 100 * value + dice.between(-20, 20)) as Quad;
  const expectWarp = (m: number[], to: Quad, from: Quad) => {
    for (let i = 0; i < 8; i += 2) {
      const [x, y, w] = [0, 1, 2].map((row) => m[row] * from[i] + m[row + 3] * from[i + 1] + m[row + 6]);
      expect([x / w, y / w, w > 0]).toEqual([expect.closeTo(to[i], 3), expect.closeTo(to[i + 1], 3), true]);
    }
  };
  for (let i = 0; i < 50; i++) {
    const [to, from] = [randomQuad(), randomQuad()];
    expectWarp(vgu.computeWarpSquareToQuad(...to), to, square);
    expectWarp(vgu.computeWarpQuadToSquare(...from), square, from);
    expectWarp(vgu.computeWarpQuadToQuad(...to, ...from), to, from);
  }
});

test('three corners in a line make a bad warp, which leaves the matrix alone', () => {
  const flat: Quad = [0, 0, 1, 0, 0, 1, 2, 0];
  expect(() => vgu.computeWarpSquareToQuad(...flat)).toThrow(/^vgu.computeWarpSquareToQuad: .*VGU_BAD_WARP_ERROR/);
  const matrix = new Float32Array(9).fill(7);
  const { vg } = recordedContext({ errors: 'record' });
  expect(callC(vg, 'vguComputeWarpQuadToSquare', [...flat, matrix])).toBe(VGU.BAD_WARP_ERROR);
  expect(new Set(matrix)).toEqual(new Set([7]));
});
