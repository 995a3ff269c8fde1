import { expect, test } from 'vitest';
import { tightBounds } from '../../src/geometry/bounds.js';
import { Matrix } from '../../src/geometry/matrix.js';
import { Outline } from '../../src/geometry/outline.js';
import { transformSegments } from '../../src/geometry/transform.js';
import { Dice, path, randomMatrix, randomPath } from './shapes.js';

test('a transformed path reaches as far in every direction as the original does through the matrix', () => {
  const dice = new Dice(2);
  for (let i = 0; i < 200; i++) {
    const data = path(randomPath(dice));
    const matrix = randomMatrix(dice);
    const outline = new Outline().read(data);
    const { commands, values } = transformSegments(data.segments, outline, matrix);
    expect(commands.length).toBe(data.segmentCount);

    const result = new Outline().read({ ...data, segments: commands, coords: values, coordCount: values.length });
    const turn = new Matrix();
    turn.rotate(dice.between(0, 90));
    const got = tightBounds(result, turn);
    turn.multiplyAffine(matrix.toArray());
    const expected = tightBounds(outline, turn);
    for (const side of ['minX', 'minY', 'maxX', 'maxY'] as const) expect(got[side]).toBeCloseTo(expected[side], 2);
  }
});

test('an arc with no width stays a line', () => {
  const data = path('M 0 0 A 5 0 30 8 0');
  const { values } = transformSegments(data.segments, new Outline().read(data), randomMatrix(new Dice(3)));
  expect(values[3]).toBe(0);
});
