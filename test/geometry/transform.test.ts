import { expect, test } from 'vitest';
import { tightBounds } from '../../src/geometry/bounds.js';
import { Matrix } from '../../src/geometry/matrix.js';
import { Outline } from '../../src/geometry/outline.js';
import type { PathData } from '../../src/geometry/path-data.js';
import { transformSegments } from '../../src/geometry/transform.js';
import { Dice, path, randomMatrix, randomPath } from './shapes.js';

function transform(data: PathData, matrix: Matrix) {
  const segments: number[] = [];
  const coords: number[] = [];
  transformSegments(data, matrix, {
    addCommand: (command) => segments.push(command),
    addValue: (value) => coords.push(value),
  });
  return { ...data, segments, segmentCount: segments.length, coords, coordCount: coords.length };
}

test('a transformed path reaches as far in every direction as the original does through the matrix', () => {
  const dice = new Dice(2);
  for (let i = 0; i < 200; i++) {
    const data = path(`${randomPath(dice)} Z H 3 ${randomPath(dice)}`);
    const matrix = randomMatrix(dice);
    const outline = new Outline().read(data);
    const transformed = transform(data, matrix);
    expect(transformed.segmentCount).toBe(data.segmentCount);

    const result = new Outline().read(transformed);
    const turn = new Matrix();
    turn.rotate(dice.between(0, 90));
    const got = tightBounds(result, turn);
    turn.multiplyAffine(matrix.toArray());
    const expected = tightBounds(outline, turn);
    for (const side of ['minX', 'minY', 'maxX', 'maxY'] as const) expect(got[side]).toBeCloseTo(expected[side], 2);
  }
});

test('an arc with no width stays a line', () => {
  expect(transform(path('M 0 0 A 5 0 30 8 0'), randomMatrix(new Dice(3))).coords[3]).toBe(0);
});
