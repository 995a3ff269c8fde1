import { expect, test } from 'vitest';
import { Measure } from '../../src/geometry/measure.js';
import { tessellateFill } from '../../src/geometry/tessellator.js';
import { contours, Dice, path, randomPath } from './shapes.js';

const measure = (text: string) => new Measure(path(text));

test.each([
  ['M 0 0 L 3 4 M 50 50 h 2 Z', 9],
  ['M 100 0 D 100 100 0 0 -100', 150 * Math.PI],
  ['M 0 0 A 0 9 0 3 4', 5],
  ['M 0 0 Q 4 0 0 0', 4],
  ['M 0 0 Q 0.5 0 1 1', Math.sqrt(5) / 2 + Math.asinh(2) / 4],
])('the length of %s', (text, length) => {
  expect(measure(text).length(0, path(text).segments.length)).toBeCloseTo(length, 5);
});

test.each([
  ['before the start', 'M 9 9 M 1 2 v 5', -1, [1, 2, 0, 1]],
  ['past the end', 'M 1 2 v 5 M 9 9', 99, [1, 7, 0, 1]],
  ['at a corner', 'M 0 0 h 10 v 10', 10, [10, 0, 1, 0]],
  ['at a gap', 'M 0 0 h 10 M 10 10 v 10', 10, [10, 0, 1, 0]],
  ['at a start with no tangent', 'M 1 1 h 0 v -3', 0, [1, 1, 0, -1]],
  ['at an end with no tangent', 'M 1 1 v -3 h 0', 3, [1, -2, 0, -1]],
  ['with no tangent anywhere', 'M 1 1 v 0', 0, [1, 1, 1, 0]],
  ['with nothing but moves', 'M 1 1 M 2 2', 0, [0, 0, 1, 0]],
  ['at a cusp', 'M 0 0 Q 0 4 0 0', 2, [0, 2, 0, 1]],
  ['on a circle', 'M 100 0 A 100 100 0 -100 0', 100, [100 * Math.cos(1), 100 * Math.sin(1), -Math.sin(1), Math.cos(1)]],
])('the pen %s', (_, text, distance, expected) => {
  const { x, y, tx, ty } = measure(text).penAt(0, path(text).segments.length, distance);
  expect([x, y, tx, ty]).toEqual(expected.map((value) => expect.closeTo(value, 5)));
});

test('points lie where a walk along a fine flattening finds them', () => {
  const dice = new Dice(4);
  for (let i = 0; i < 20; i++) {
    const text = randomPath(dice);
    const measured = measure(text);
    const [line] = contours(tessellateFill(path(text), 1e-4));
    let distance = 0;
    for (let k = 1; k < line.length; k++) {
      distance += Math.hypot(line[k][0] - line[k - 1][0], line[k][1] - line[k - 1][1]);
      if (k % 100 !== 0) continue;
      const { x, y } = measured.penAt(0, 12, distance);
      expect(Math.hypot(x - line[k][0], y - line[k][1]), text).toBeLessThan(0.01);
    }
    expect(measured.length(0, 12)).toBeCloseTo(distance, 1);
  }
});
