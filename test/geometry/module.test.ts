import { expect, onTestFinished, test } from 'vitest';
import { Box } from '../../src/geometry/box.js';
import { Measure } from '../../src/geometry/measure.js';
import { Cap, Join } from '../../src/geometry/stroke-style.js';
import { tessellateFill, tessellateStroke } from '../../src/geometry/tessellator.js';
import { OutOfDeviceMemory } from '../../src/gpgpu-sim/errors.js';
import { processMemory } from '../../src/gpgpu-sim/memory.js';
import { contours, Dice, path, stored, style } from './shapes.js';

const { system } = processMemory();
const TRIANGLE = path('M 0 0 H 1 V 1');

/** Too long for any of the module's own buffers. */
const SEGMENTS = 100_000;
const LONG = {
  segments: [2, ...Array.from({ length: SEGMENTS }, (_, i) => (i % 2 ? 5 : 11)), 0],
  coords: new Dice(1).points(1 + 1.5 * SEGMENTS, -1, 1).flat(),
};

function occupy(bytes: number) {
  const start = system.take(bytes)!;
  onTestFinished(() => system.giveBack(start, bytes));
}

function results() {
  const sum = ({ coords }: { coords: Float64Array }) =>
    coords.reduce((total, value) => total + (value || 0), coords.length);
  const [round, dashed] = [style({ cap: Cap.Round, join: Join.Round }), style({ dashes: [40_000, 3] })];
  const data = stored(LONG);
  return [
    sum(tessellateFill(data, 0.1).clip(new Box().set(-50, -50, 50, 50))),
    sum(tessellateStroke(data, round, 0.1)),
    sum(tessellateStroke(LONG, dashed, 0.1)),
    new Measure(LONG).length(0, SEGMENTS),
  ];
}

test('a long path gives the same results above 2 GiB, where addresses look negative', () => {
  const low = results();
  tessellateFill(TRIANGLE, 0.1);
  occupy(2 ** 31);
  expect(results()).toEqual(low);
  tessellateFill(TRIANGLE, 0.1);
});

test('the memory that a long path borrows goes back with the next path', () => {
  const free = system.freeBytes;
  tessellateFill(LONG, 0.1);
  expect(system.freeBytes).toBeLessThan(free);
  tessellateFill(TRIANGLE, 0.1);
  expect(system.freeBytes).toBe(free);
});

test('with no memory to borrow, a long path is refused and a short one is not', () => {
  for (let bytes = 2 ** 31; bytes >= 2 ** 20; bytes /= 2) {
    for (let start: number | undefined; (start = system.take(bytes)) !== undefined;) {
      const range = [start, bytes] as const;
      onTestFinished(() => system.giveBack(...range));
    }
  }
  expect(() => tessellateFill(LONG, 0.1)).toThrow(OutOfDeviceMemory);
  expect(contours(tessellateFill(TRIANGLE, 0.1)).join()).toBe('0,0,1,0,1,1');
});
