import { expect, test } from 'vitest';
import { tightBounds } from '../../src/geometry/operations.js';
import { Box } from '../../src/geometry/box.js';
import { Matrix } from '../../src/geometry/matrix.js';
import { tessellateFill } from '../../src/geometry/tessellator.js';
import { contours, Dice, path, randomMatrix, randomPath } from './shapes.js';

const sides = ({ minX, minY, maxX, maxY }: Box) => [minX, minY, maxX, maxY];
const near = (values: number[], digits: number) => values.map((value) => expect.closeTo(value, digits));

test.each([
  ['M 0 0 Q 5 10 10 0', [0, 0, 10, 5]],
  ['M 0 0 C 0 8 10 8 10 0', [0, 0, 10, 6]],
  ['M 5 0 A 5 5 0 -5 0', [-5, 0, 5, 5]],
  ['M 5 0 D 5 5 0 0 -5', [-5, -5, 5, 5]],
  ['M 1 0 B 0.1 0.1 0 -1 0', [-1, -1, 1, 0]],
  ['M 1 2 M 7 -3', [1, -3, 7, 2]],
  ['L 3 4', [0, 0, 3, 4]],
])('%s', (text, expected) => {
  expect(sides(tightBounds(path(text), new Matrix()))).toEqual(near(expected, 9));
});

test('the box is that of a fine flattening, under any transform', () => {
  const dice = new Dice(1);
  for (let i = 0; i < 100; i++) {
    const data = path(randomPath(dice));
    const matrix = randomMatrix(dice);
    const { sx, shy, shx, sy, tx, ty } = matrix;
    const expected = new Box();
    for (const [x, y] of contours(tessellateFill(data, 1e-3)).flat()) {
      expected.include(sx * x + shx * y + tx, shy * x + sy * y + ty);
    }
    expect(sides(tightBounds(data, matrix))).toEqual(near(sides(expected), 2));
  }
});
