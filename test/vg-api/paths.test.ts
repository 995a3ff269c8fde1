import { expect, test } from 'vitest';
import { MAX_FLOAT } from '../../src/geometry/float32.js';
import { VG } from '../../src/vg-api/constants.js';
import { Context } from '../../src/vg-api/context.js';
import { contentsOf } from '../geometry/shapes.js';
import { expectError, newPath, recordedContext } from './recording-renderer.js';

test.each([
  [VG.PATH_DATATYPE_S_8, [-128, 127], [-128, 127]],
  [VG.PATH_DATATYPE_S_16, Int16Array.of(-32768, 32767), [-32768, 32767]],
  [VG.PATH_DATATYPE_S_32, [2 ** 31 - 1, -(2 ** 31)], [2 ** 31 - 1, -(2 ** 31)]],
  [VG.PATH_DATATYPE_F, [0.1, -Infinity], [Math.fround(0.1), -MAX_FLOAT]],
  [VG.PATH_DATATYPE_F, [NaN, 1, 99], [0, 1]],
])('datatype %i stores %j', (datatype, given, stored) => {
  const { vg, renderer } = recordedContext();
  const path = newPath(vg, datatype);
  vg.appendPathData(path, [VG.MOVE_TO_ABS], given);
  vg.appendPathData(path, [VG.CLOSE_PATH], []);
  vg.drawPath(path, VG.STROKE_PATH | VG.FILL_PATH);
  expect(contentsOf(renderer.path.data)).toEqual({ segments: [VG.MOVE_TO_ABS, VG.CLOSE_PATH], coords: stored });
  expect(renderer.calls).toEqual(['forgetPath', 'forgetPath', 'fillPath', 'strokePath']);
});

test('refused data leaves the path as it was', () => {
  const { vg } = recordedContext();
  const path = newPath(vg, VG.PATH_DATATYPE_S_8);
  for (const segments of [[], [VG.MOVE_TO_ABS, 26], [2.5], [-2]]) {
    expectError(VG.ILLEGAL_ARGUMENT_ERROR, 'pathSegments', () => vg.appendPathData(path, segments, [1, 2]));
  }
  for (const data of [[1], [1, 128], [0.5, 0]]) {
    expectError(VG.ILLEGAL_ARGUMENT_ERROR, 'pathData', () => vg.appendPathData(path, [VG.MOVE_TO_ABS], data));
  }
  expect([vg.getParameteri(path, VG.PATH_NUM_SEGMENTS), vg.getParameteri(path, VG.PATH_NUM_COORDS)]).toEqual([0, 0]);
});

test('capabilities can be removed, and clearing gives new ones', () => {
  const { vg } = recordedContext();
  const path = newPath(vg);
  vg.appendPathData(path, [VG.CLOSE_PATH], []);
  vg.removePathCapabilities(path, VG.PATH_CAPABILITY_APPEND_TO);
  expectError(VG.PATH_CAPABILITY_ERROR, 'dstPath', () => vg.appendPathData(path, [VG.CLOSE_PATH], []));
  vg.clearPath(path, -1);
  expect([vg.getPathCapabilities(path), vg.getParameteri(path, VG.PATH_NUM_SEGMENTS)]).toEqual([0xfff, 0]);
});

test('a new path inherits nothing from a destroyed one', () => {
  const { vg } = recordedContext();
  const old = newPath(vg);
  vg.appendPathData(old, [VG.HLINE_TO_REL], [1]);
  vg.destroyPath(old);
  const path = vg.createPath(VG.PATH_FORMAT_STANDARD, VG.PATH_DATATYPE_S_16, 0.1, 3, 0, 0, 0);
  const read = [VG.PATH_DATATYPE, VG.PATH_SCALE, VG.PATH_BIAS, VG.PATH_NUM_COORDS].map((name) =>
    vg.getParameterf(path, name),
  );
  expect(read).toEqual([VG.PATH_DATATYPE_S_16, Math.fround(0.1), 3, 0]);
});

test('handles are never repeated, and the table follows the live objects', () => {
  const { vg } = recordedContext({ errors: 'record' });
  const kept = Array.from({ length: 20 }, () => vg.createPaint());
  kept.forEach((paint, i) => vg.setColor(paint, i));
  const stale = newPath(vg);
  vg.destroyPath(stale);
  let revived = 0;
  for (let i = 0; i < 5000; i++) {
    const path = newPath(vg);
    if (vg.getPathCapabilities(stale) !== 0) revived++;
    vg.destroyPath(path);
  }
  expect(revived).toBe(0);
  expect(kept.map((paint) => vg.getColor(paint))).toEqual(kept.map((_, i) => i));
  expect(Context.stateOf(vg).objects.capacity).toBe(64);
});

test('a handle that was never issued is refused', () => {
  const { vg } = recordedContext();
  newPath(vg);
  for (const handle of [0, 1.5, -1, 0xdeadbeef, 2 ** 32 + 1, NaN, undefined]) {
    expectError(VG.BAD_HANDLE_ERROR, 'path', () => vg.destroyPath(handle as never));
  }
});
