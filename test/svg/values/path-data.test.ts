import svgpath from 'svgpath';
import { expect, test } from 'vitest';
import { GeometryBuilder } from '../../../src/scene/geometry-builder.js';
import { parsePathData, parsePoints } from '../../../src/svg/values/path-data.js';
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

/** Whole numbers below a bound. */
const dice = (seed) => (bound) => (seed = (seed * 48271) % 2147483647) % bound;

const ARGUMENTS = { m: 2, l: 2, h: 1, v: 1, c: 6, s: 4, z: 0, q: 4, t: 2, a: 7 };

/** In quarters, so that every sum is exact. */
function randomPath(roll, letters, commands) {
  const argument = (letter, i) => (letter === 'a' && (i === 3 || i === 4) ? roll(2) : (roll(17) - 8) / 4);
  let text = `${'mM'[roll(2)]}1 2`;
  for (let i = 0; i < commands; i++) {
    const letter = letters[roll(letters.length)];
    const numbers = Array.from({ length: ARGUMENTS[letter] * (1 + roll(2)) }, (_, at) => argument(letter, at % 7));
    text += (roll(2) ? letter : letter.toUpperCase()) + numbers.join([' ', ',', ' , '][roll(3)]);
  }
  return text;
}

function builtFromSvgpath(text) {
  const builder = new GeometryBuilder();
  const steps = {
    M: (x, y) => builder.moveTo(x, y),
    L: (x, y) => builder.lineTo(x, y),
    H: (x) => builder.lineTo(x, builder.y),
    V: (y) => builder.lineTo(builder.x, y),
    Q: (...coords) => builder.quadTo(...coords),
    C: (...coords) => builder.cubicTo(...coords),
    A: (rx, ry, degrees, large, sweep, x, y) => builder.arcTo(rx, ry, degrees, large === 1, sweep === 1, x, y),
    Z: () => builder.close(),
  };
  svgpath(text)
    .abs()
    .unshort()
    .iterate(([letter, ...numbers]) => void steps[letter](...numbers));
  return builder.build();
}

const contentOf = ({ segments, coords, hull }) => JSON.stringify([segments, coords, hull]);

test.each(['mlhvcsz', 'mlhvcszqta'])('random paths of %s are what svgpath and a builder make of them', (letters) => {
  const roll = dice(1);
  for (const commands of [...Array.from({ length: 2000 }, () => roll(8)), 5000, 100_000]) {
    const text = randomPath(roll, letters, commands);
    expect(contentOf(parsePathData(text)), text.slice(0, 200)).toBe(contentOf(builtFromSvgpath(text)));
  }
});

test('points are the numbers of any other attribute, in pairs, up to the same error', () => {
  const roll = dice(2);
  const pieces = [...'0123456789012345..--+  ,,eE\nLé\0', '1234567890123456', 'e999'];
  for (let trial = 0; trial < 20_000; trial++) {
    const text = Array.from({ length: roll(24) }, () => pieces[roll(pieces.length)]).join('');
    const numbers = parseNumbers(text);
    const pairs = numbers.slice(0, numbers.length & ~1).map((number) => number + 0);
    expect(parsePoints(text, false).coords, text).toEqual(pairs);
  }
});

test.each(['', '1 2', 'L1 2', 'z', 'éM1 2'])("'%s' does not start with a move, and so is empty", (text) => {
  parsePathData('M1 1 2 2 3 3');
  expect(contentOf(parsePathData(text))).toBe('[[],[],null]');
});
