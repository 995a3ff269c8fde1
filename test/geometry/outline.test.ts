import { expect, test } from 'vitest';
import { IMPLIED, Outline, Verb } from '../../src/geometry/outline.js';
import { path } from './shapes.js';

function coordsOf(text: string, scale = 1, bias = 0) {
  const outline = new Outline().read(path(text, scale, bias));
  return outline.coords.subarray(0, outline.coordCount).join(' ');
}

test.each([
  ['M 1 2 h 3 v 4 H 0 V 1 l 1 1', '1 2 4 2 4 6 0 6 0 1 1 2'],
  ['M 1 1 q 1 1 2 0 t 2 0', '1 1 2 2 3 1 4 0 5 1'],
  ['M 0 0 Q 1 1 2 0 s 1 1 2 0 T 9 9', '0 0 1 1 2 0 3 -1 3 1 4 0 5 -1 9 9'],
  ['M 1 1 L 2 2 T 5 5', '1 1 2 2 2 2 5 5'],
  ['M 1 1 a -2 3 30 1 1 E 2 -3 0 5 5', '1 1 2 3 30 0 1 2 2 2 3 0 1 0 5 5'],
  ['M 1 1 L 5 5 Z m 1 0', '1 1 5 5 1 1 2 1'],
])('%s becomes absolute', (text, expected) => {
  expect(coordsOf(text)).toBe(expected);
});

test('scale and bias apply to every coordinate, relative or not', () => {
  expect(coordsOf('M 1 2 l 1 0', 2, 10)).toBe('12 14 24 24');
});

test('every subpath starts with a move, and verbs remember their segments', () => {
  const { verbs, sources, verbCount } = new Outline().read(path('L 1 1 Z H 2'));
  expect([...verbs.subarray(0, verbCount)]).toEqual([Verb.Move, Verb.Line, Verb.Close, Verb.Move, Verb.Line]);
  expect([...sources.subarray(0, verbCount)]).toEqual([IMPLIED, 0, 1, IMPLIED, 2]);
});
