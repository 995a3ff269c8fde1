import { expect, test } from 'vitest';
import { Box } from '../../src/geometry/box.js';
import { Cap, Join, type StrokeStyle } from '../../src/geometry/stroke-style.js';
import { tessellateStroke } from '../../src/geometry/tessellator.js';
import { TooComplex } from '../../src/geometry/too-complex.js';
import { contours, Dice, path, style, winding } from './shapes.js';

const stroke = (text: string, fields: Partial<StrokeStyle>, view?: Box) =>
  contours(tessellateStroke(path(text), style(fields), 0.1, view));

/** The pixels along the x axis. */
function row(text: string, fields: Partial<StrokeStyle>, view?: Box) {
  const shape = stroke(text, fields, view);
  return Array.from({ length: 12 }, (_, x) => (winding(shape, [x + 0.4, 0]) === 0 ? '.' : '#')).join('');
}

test.each<[string, Partial<StrokeStyle>, string]>([
  ['M 0 0 H 12', { dashes: [1, 2, 3, 4] }, '#..###....#.'],
  ['M 0 0 H 1 H 4 H 12', { dashes: [1, 2, 3, 4] }, '#..###....#.'],
  ['M 0 0 H 12', { dashes: [1, 2, 3, 4], dashPhase: 4 }, '##....#..###'],
  ['M 0 0 H 12', { dashes: [1, 2, 3, 4], dashPhase: -16 }, '##....#..###'],
  ['M 0 0 H 4 M 6 0 H 12', { dashes: [3, 2] }, '###....###..'],
  ['M 0 0 H 4 M 6 0 H 12', { dashes: [3, 2], dashPhaseReset: true }, '###...###..#'],
  ['M 0 0 H 12', { dashes: [0, 4], cap: Cap.Square, width: 2 }, '#..##..##...'],
  ['M 0 0 H 12', { dashes: [0, 4], cap: Cap.Round, width: 2 }, '#..##..##...'],
  ['M 0 0 H 12', { dashes: [0, 4] }, '............'],
  ['M 0 0 H 12', { dashes: [2, 0] }, '############'],
  ['M 0 0 C 1 0 2 0 12 0', { dashes: [1, 2, 3, 4] }, '#..###....#.'],
])('%s with %o', (text, fields, expected) => {
  expect(row(text, fields)).toBe(expected);
});

test('dashes on a circle lie at their true arc lengths, cut along the radius', () => {
  const dashes = stroke('M 10 0 A 10 10 0 -10 0', { width: 4, dashes: [5, 5] });
  const starts = dashes.map(([[x, y]]) => Math.atan2(y, x)).sort((a, b) => a - b);
  expect(starts).toEqual([0, 1, 2, 3].map((angle): unknown => expect.closeTo(angle, 3)));
});

test('dashes on both sides of the closing point are joined', () => {
  const corner = (dashes: number[]) => winding(stroke('M 0 0 H 10 V 10 H 0 Z', { width: 2, dashes }), [-0.9, -0.9]);
  expect([corner([7, 5]), corner([100, 1]), corner([5, 5])]).toEqual([1, 1, 0]);
});

test('a dash that starts or ends on a vertex has no join there', () => {
  for (const dashes of [
    [10, 5],
    [5, 5],
  ])
    expect(winding(stroke('M 0 0 H 10 V 10', { width: 2, dashes }), [10.9, -0.9])).toBe(0);
});

test('a vast line keeps its phase in the view, and is refused without one', () => {
  const vast = 'M -1e12 0 H 1e12';
  expect(row(vast, { dashes: [3, 2] }, new Box().set(0, -1, 12, 1))).toBe('###..###..##');
  expect(() => stroke(vast, { dashes: [3, 2] })).toThrow(TooComplex);
});

test('dashes far finer than the tolerance are few, and keep their share of the line', () => {
  const shape = stroke('M 0 0 H 12', { dashes: [1e-30, 3e-30], dashPhase: 1e20 });
  const inked = new Dice(1).points(2000, 0, 12).filter(([x]) => winding(shape, [x, 0]) !== 0);
  expect(shape.length).toBeLessThan(125);
  expect(inked.length / 2000).toBeCloseTo(0.25, 1);
});

test('the round caps of such dashes make a solid line', () => {
  const round = { width: 4, cap: Cap.Round, join: Join.Round };
  expect(stroke('M 0 0 H 12 V 9', { ...round, dashes: [0, 1e-9] })).toEqual(stroke('M 0 0 H 12 V 9', round));
});

test('too many dashes in view are refused, and the next path is unharmed', () => {
  expect(() => stroke('M 0 0 H 1e9', { dashes: [1, 1] }, new Box().set(0, -1, 1e9, 1))).toThrow(TooComplex);
  expect(row('M 0 0 H 12', { dashes: [3, 3] })).toBe('###...###...');
});
