import { expect, test } from 'vitest';
import { appendInterpolated } from '../../src/geometry/operations.js';
import { tessellateFill } from '../../src/geometry/tessellator.js';
import { contentsOf, contours, path, stored } from './shapes.js';

/** Interpolating between a path and itself gives its outline back, with cubics for quadratics. */
function normalised(text: string, scale = 1, bias = 0) {
  const [source, target] = [stored(path(text), scale, bias), stored()];
  appendInterpolated(target, source, source, 0);
  return contentsOf(target);
}

test.each([
  ['M 1 2 h 3 v 4 H 0 V 1 l 1 1', 'M 1 2 L 4 2 L 4 6 L 0 6 L 0 1 L 1 2'],
  ['M 3 3 q 3 3 6 0 t 6 0', 'M 3 3 C 5 5 7 5 9 3 C 11 1 13 1 15 3'],
  ['M 0 0 Q 3 3 6 0 s 3 3 6 0 T 27 27', 'M 0 0 C 2 2 4 2 6 0 C 9 -3 9 3 12 0 C 14 -2 19 7 27 27'],
  ['M 1 1 L 2 2 T 5 5', 'M 1 1 L 2 2 C 2 2 3 3 5 5'],
  ['M 1 1 a -2 3 30 1 1 E 2 -3 0 5 5', 'M 1 1 A 2 3 30 2 2 E 2 3 0 5 5'],
  ['M 1 1 L 5 5 Z m 1 0', 'M 1 1 L 5 5 Z M 2 1'],
  ['L 1 1 Z H 2', 'L 1 1 Z L 2 0'],
])('%s becomes absolute', (text, expected) => {
  expect(normalised(text)).toEqual(path(expected));
});

test('scale and bias apply to every coordinate, relative or not', () => {
  expect(normalised('M 1 2 l 1 0', 2, 10)).toEqual(path('M 12 14 L 24 24'));
});

test('a subpath without a move starts at the origin, or where the last one closed', () => {
  const shape = contours(tessellateFill(path('H 1 V 1 M 5 5 H 6 V 6 Z H 3 V 3'), 0.1));
  expect(shape.join(' ')).toBe('0,0,1,0,1,1 5,5,6,5,6,6 5,5,3,5,3,3');
});
