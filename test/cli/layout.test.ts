import { expect, test } from 'vitest';
import { layOut } from '../../src/cli/layout.js';

const PAGE = { width: 612, height: 792 };

test.each([
  [{}, 612, 792],
  [{ width: 306 }, 306, 396],
  [{ height: 1584 }, 1224, 1584],
  [{ height: 1 }, 1, 1],
])('a missing side follows from the other: %j', (flags, width, height) => {
  expect(layOut(PAGE, { ...flags, fit: 'contain' })).toMatchObject({ width, height });
});

test('contain centres the whole input, and turns y up', () => {
  const { matrix } = layOut({ width: 10, height: 20 }, { width: 100, height: 40, fit: 'contain' });
  expect(matrix).toEqual([2, 0, 0, 0, -2, 0, 40, 40, 1]);
});

test("width is the Khronos sample's framing: at 640x480 the page's foot is 166.5 units below the surface", () => {
  const [scale, , , , yScale, , left, top] = layOut(PAGE, { width: 640, height: 480, fit: 'width' }).matrix;
  expect(scale).toBe(640 / 612);
  expect(left).toBeCloseTo(0);
  expect((top + yScale * PAGE.height) / scale).toBeCloseTo(-166.5);
});
