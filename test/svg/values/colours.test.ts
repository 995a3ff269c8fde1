import { expect, test } from 'vitest';
import { parseAnyColour } from '../../../src/svg/values/colour-functions.js';
import { needsColourFunctions, parseColour } from '../../../src/svg/values/colours.js';

test('hsl() with commas needs no library, and agrees with it', () => {
  for (let i = 0; i < 500; i++) {
    const text = `hsla(${((i * 37.3) % 900) - 300}, ${(i * 7.1) % 100}%, ${(i * 13.7) % 100}%, ${(i % 5) / 4})`;
    expect(needsColourFunctions(text)).toBe(false);
    expect(parseColour(text), text).toEqual(parseAnyColour(text));
  }
});

test.each(['#FF0033', ' #f03 ', '#f03F', 'RGB(255, 0%, 51)', 'hsl(348deg,100%,50%)'])('%s', (text) => {
  expect(parseColour(text)).toEqual([1, 0, 0.2, 1]);
});

test.each(['#', '#f0', '#f0033', '#f003300', '#f0033ff00', '#fg3', '#f:3', '#fé3', '#f 3'])(
  '%s is no colour',
  (text) => {
    expect(parseColour(text)).toBeUndefined();
  },
);
