import svgpath from 'svgpath';
import { expect, test } from 'vitest';
import { parsePathData } from '../../../src/svg/values/path-data.js';
import { parseNumbers } from '../../../src/svg/values/scanner.js';

test.each([
  ['1-2.5.5+3e2,1E-1', [1, -2.5, 0.5, 300, 0.1]],
  ['0.1234567890123456789 7.', [0.12345678901234568, 7]],
  ['1,,2', [1]],
  ['3em 4', [3]],
  ['1e999', []],
])('the numbers in %s', (text, numbers) => {
  expect(parseNumbers(text)).toEqual(numbers);
});

test.each([
  'm1 2 3 4h5v-6zl1 1',
  'M0 0c1 2 3 4 5 6s1 2 3 4 1 1 2 2L9 9s1 1 2 2',
  'M0 0q1 2 3 4t5 6 1 1L2 2t3 3',
  'M1 1a2 3 10 014 4 2 2 0 1,0-1.5.5',
])('%s reads as its absolute, unabbreviated form', (text) => {
  expect(parsePathData(text)).toEqual(parsePathData(svgpath(text).abs().unshort().toString()));
});

test.each(['M1 2L3 4 5', 'M1 2L3 4C1 1 x', 'M1 2L3 4A1 1 0 2 0 5 5', 'M1 2L3 4B'])(
  '%s keeps what precedes the error',
  (text) => {
    expect(parsePathData(text).coords).toEqual([1, 2, 3, 4]);
  },
);

test('bounds are tight around curves and arcs', () => {
  expect(parsePathData('M0 0C0 4 2 4 2 0M9 9').bounds()).toEqual({ x: 0, y: 0, width: 2, height: 3 });
  expect(parsePathData('M0 0A5 5 0 0 1 10 0').bounds()!.y).toBeCloseTo(-5, 3);
});
