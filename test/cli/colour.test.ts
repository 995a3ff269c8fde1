import { expect, test } from 'vitest';
import { parseCssColour } from '../../src/cli/colour.js';

test.each([
  [' White ', [1, 1, 1, 1]],
  ['#f03', [1, 0, 0.2, 1]],
  ['rgb(0 0 255 / 50%)', [0, 0, 1, 0.5]],
  ['hsl(120, 100%, 50%)', [0, 1, 0, 1]],
  ['oklch(0 0 0 / none)', [0, 0, 0, 0]],
])('%s', async (text, expected) => {
  expect(await parseCssColour(text)).toEqual(expected);
});

test.each(['', '#12', 'red blue', 'currentcolor', 'rgb(0 0 0 / var(--a))'])("'%s' is refused", async (text) => {
  await expect(parseCssColour(text)).rejects.toThrow('is not a CSS colour');
});
