import { expect, test } from 'vitest';
import { appendTransformed, tightBounds } from '../../src/geometry/operations.js';
import { Matrix } from '../../src/geometry/matrix.js';
import type { PathData } from '../../src/geometry/path-data.js';
import { contentsOf, Dice, path, randomMatrix, randomPath, stored } from './shapes.js';

function transform(data: PathData, matrix: Matrix) {
  const target = stored();
  appendTransformed(target, stored(data), matrix);
  return contentsOf(target);
}

test('a transformed path reaches as far in every direction as the original does through the matrix', () => {
  const dice = new Dice(2);
  for (let i = 0; i < 200; i++) {
    const data = path(`${randomPath(dice)} Z H 3 ${randomPath(dice)}`);
    const matrix = randomMatrix(dice);
    const transformed = transform(data, matrix);
    expect(transformed.segments.length).toBe(data.segments.length);

    const turn = new Matrix();
    turn.rotate(dice.between(0, 90));
    const got = tightBounds(transformed, turn);
    turn.multiplyAffine(matrix.toArray());
    const expected = tightBounds(data, turn);
    for (const side of ['minX', 'minY', 'maxX', 'maxY'] as const) expect(got[side]).toBeCloseTo(expected[side], 2);
  }
});

test('an arc with no width stays a line', () => {
  expect(transform(path('M 0 0 A 5 0 30 8 0'), randomMatrix(new Dice(3))).coords[3]).toBe(0);
});
