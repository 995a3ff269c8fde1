import { expect, test } from 'vitest';
import { callC } from '../../src/vg-api/c/call.js';
import { VG } from '../../src/vg-api/constants.js';
import type { Context } from '../../src/vg-api/context.js';
import type { VGPath } from '../../src/vg-api/handles.js';
import { Dice, path as parse, randomPath } from '../geometry/shapes.js';
import { contentsOf, expectError, newPath, recordedContext } from './recording-renderer.js';

function pathOf(vg: Context, text: string) {
  const path = newPath(vg);
  const { segments, coords } = parse(text);
  vg.appendPathData(path, segments, coords);
  return path;
}

function expectPath(vg: Context, path: VGPath, text: string) {
  const { segments, coords } = parse(text);
  expect(contentsOf(vg, path)).toEqual([segments, Array.from(coords, (value) => expect.closeTo(value, 5))]);
}

test("appending converts to the destination's datatype, rounding and saturating", () => {
  const { vg } = recordedContext();
  const bytes = vg.createPath(VG.PATH_FORMAT_STANDARD, VG.PATH_DATATYPE_S_8, 0.5, 10, 0, 0, VG.PATH_CAPABILITY_ALL);
  vg.appendPath(bytes, pathOf(vg, 'M 11.4 8.6 l 1000 -1000'));
  expectPath(vg, bytes, 'M 3 -3 l 127 -128');
});

test('a path can be its own source, and an empty source adds nothing', () => {
  const { vg } = recordedContext();
  const path = pathOf(vg, 'M 1 2');
  vg.appendPath(path, path);
  vg.scale(2, 2);
  vg.transformPath(path, path);
  vg.appendPath(path, newPath(vg));
  vg.transformPath(path, newPath(vg));
  expectPath(vg, path, 'M 1 2 M 1 2 M 2 4 M 2 4');
});

test('modifying a range drops what was measured and what was tessellated', () => {
  const { vg, renderer } = recordedContext();
  const path = pathOf(vg, 'M 0 0 h 1 l 0 1 v 1');
  expect(vg.pathLength(path, 0, 4)).toBe(3);
  renderer.calls = [];
  vg.modifyPathCoords(path, 1, 2, [2, 3, 4]);
  expectPath(vg, path, 'M 0 0 h 2 l 3 4 v 1');
  expect([vg.pathLength(path, 0, 4), vg.pathLength(path, 2, 1), renderer.calls]).toEqual([8, 5, ['forgetPath']]);
});

test.each([
  ['M 1 1 h 2 V 3 t 1 1 Z', 'M 8 21 l -4 0 L 4 23 t -2 1 Z'],
  ['m 1 1 a 3 1 0 6 0', 'M 8 21 b 6 1 0 -12 0'],
  ['L 1 1', 'M 10 20 L 8 21'],
])('%s, mirrored and moved, is %s', (source, expected) => {
  const { vg } = recordedContext();
  const path = newPath(vg);
  vg.translate(10, 20);
  vg.scale(-2, 1);
  vg.transformPath(path, pathOf(vg, source));
  expectPath(vg, path, expected);
});

test.each([
  [0.25, 'M 1 0 L 4 1 C 6 1 8 1 10 1 A 2 2 10 1 1 Z'],
  [0.5, 'M 2 0 L 5 2 C 7 2 9 2 11 2 E 3 3 20 2 2 Z'],
])('interpolating by %d normalises both paths', (amount, expected) => {
  const { vg } = recordedContext();
  const path = newPath(vg);
  const start = pathOf(vg, 'M 0 0 h 3 q 3 0 6 0 A 1 1 0 0 0 Z');
  const end = pathOf(vg, 'M 4 0 L 7 4 C 9 4 11 4 13 4 E 5 5 40 4 4 Z');
  expect(vg.interpolatePath(path, start, end, amount)).toBe(true);
  expectPath(vg, path, expected);
});

test.each(['M 0 0', 'M 0 0 T 1 1'])('%s cannot be interpolated with a line', (text) => {
  const { vg } = recordedContext();
  const path = newPath(vg);
  expect(vg.interpolatePath(path, pathOf(vg, 'M 0 0 L 1 1'), pathOf(vg, text), 0.5)).toBe(false);
  expect(contentsOf(vg, path)).toEqual([[], []]);
});

test('bounds are tight, and only the transformed ones follow the matrix', () => {
  const { vg } = recordedContext();
  const path = pathOf(vg, 'M 0 0 Q 5 10 10 0');
  vg.rotate(90);
  expect(vg.pathBounds(path)).toEqual({ minX: 0, minY: 0, width: 10, height: 5 });
  expect(vg.pathTransformedBounds(path)).toEqual({ minX: -5, minY: 0, width: 5, height: 10 });
  expect(vg.pathBounds(newPath(vg))).toEqual({ minX: 0, minY: 0, width: -1, height: -1 });
});

test('a pair with a null pointer is not written, and needs no capability', () => {
  const { vg } = recordedContext();
  const path = pathOf(vg, 'M 1 2 v 8');
  expect(vg.pointAlongPath(path, 0, 2, 3)).toEqual({ x: 1, y: 5, tangentX: 0, tangentY: 1 });
  vg.removePathCapabilities(path, VG.PATH_CAPABILITY_TANGENT_ALONG_PATH);
  const out = Float32Array.of(9, 9, 9);
  callC(vg, 'vgPointAlongPath', [path, 0, 2, 3, out, out.subarray(1), out.subarray(2), null]);
  expect([...out]).toEqual([1, 5, 9]);
});

test.each<[keyof typeof VG, string, (vg: Context, path: VGPath) => unknown]>([
  ['PATH_CAPABILITY_APPEND_FROM', 'srcPath', (vg, path) => vg.appendPath(path, path)],
  ['PATH_CAPABILITY_APPEND_TO', 'dstPath', (vg, path) => vg.appendPath(path, path)],
  ['PATH_CAPABILITY_MODIFY', 'dstPath', (vg, path) => vg.modifyPathCoords(path, 0, 1, [0, 0])],
  ['PATH_CAPABILITY_TRANSFORM_FROM', 'srcPath', (vg, path) => vg.transformPath(path, path)],
  ['PATH_CAPABILITY_TRANSFORM_TO', 'dstPath', (vg, path) => vg.transformPath(path, path)],
  ['PATH_CAPABILITY_INTERPOLATE_FROM', 'startPath', (vg, path) => vg.interpolatePath(path, path, path, 0)],
  ['PATH_CAPABILITY_INTERPOLATE_TO', 'dstPath', (vg, path) => vg.interpolatePath(path, path, path, 0)],
  ['PATH_CAPABILITY_PATH_LENGTH', 'path', (vg, path) => vg.pathLength(path, 0, 1)],
  ['PATH_CAPABILITY_POINT_ALONG_PATH', 'path', (vg, path) => vg.pointAlongPath(path, 0, 1, 0)],
  ['PATH_CAPABILITY_TANGENT_ALONG_PATH', 'path', (vg, path) => vg.pointAlongPath(path, 0, 1, 0)],
  ['PATH_CAPABILITY_PATH_BOUNDS', 'path', (vg, path) => vg.pathBounds(path)],
  ['PATH_CAPABILITY_PATH_TRANSFORMED_BOUNDS', 'path', (vg, path) => vg.pathTransformedBounds(path)],
])('%s is needed of %s', (capability, argument, call) => {
  const { vg } = recordedContext();
  const path = pathOf(vg, 'M 1 2');
  vg.removePathCapabilities(path, VG[capability] as number);
  expectError(VG.PATH_CAPABILITY_ERROR, argument, () => call(vg, path));
});

test.each([
  [-1, 1, 'startSegment'],
  [2, 1, 'startSegment'],
  [0, 0, 'numSegments'],
  [1, VG.MAXINT, 'numSegments'],
])('segments %d and %d more are refused', (start, count, argument) => {
  const { vg } = recordedContext();
  expectError(VG.ILLEGAL_ARGUMENT_ERROR, argument, () => vg.pathLength(pathOf(vg, 'M 0 0 h 1'), start, count));
  const recording = recordedContext({ errors: 'record' }).vg;
  expect(recording.pathLength(pathOf(recording, 'M 0 0 h 1'), start, count)).toBe(-1);
});

test('a large circle of two halves stays round, whatever it is turned by', () => {
  const { vg } = recordedContext();
  const circle = pathOf(vg, 'M 5000 0 a 5000 5000 0 -10000 0 a 5000 5000 0 10000 0');
  for (let i = 0; i < 50; i++) {
    const turned = newPath(vg);
    vg.rotate(7);
    vg.transformPath(turned, circle);
    const { width, height } = vg.pathBounds(turned);
    expect([width, height]).toEqual([expect.closeTo(10_000, 1), expect.closeTo(10_000, 1)]);
  }
});

test('wild numbers give finite results', () => {
  const { vg } = recordedContext();
  const dice = new Dice(1);
  const wild = () => Math.round(dice.between(-1.4, 1.4)) * 10 ** dice.between(-45, 40);
  const { segments, coords } = parse(randomPath(dice));
  for (let i = 0; i < 200; i++) {
    const path = vg.createPath(
      VG.PATH_FORMAT_STANDARD,
      VG.PATH_DATATYPE_F,
      10 ** dice.between(-30, 38),
      wild(),
      0,
      0,
      VG.PATH_CAPABILITY_ALL,
    );
    vg.appendPathData(path, segments, Array.from({ length: coords.length }, wild));
    vg.loadMatrix(Array.from({ length: 9 }, wild));
    vg.transformPath(path, path);
    vg.interpolatePath(path, path, path, wild());
    const count = vg.getParameteri(path, VG.PATH_NUM_SEGMENTS);
    const length = vg.pathLength(path, 0, count);
    const { x, y, tangentX, tangentY } = vg.pointAlongPath(path, 0, count, length * dice.between(0, 1));
    const numbers = [length, x, y, ...Object.values(vg.pathTransformedBounds(path)), ...contentsOf(vg, path)[1]];
    expect(numbers.filter((value) => !Number.isFinite(value))).toEqual([]);
    expect(Math.hypot(tangentX, tangentY)).toBeCloseTo(1, 5);
  }
});
