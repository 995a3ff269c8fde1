import { expect, test } from 'vitest';
import { parseNumber, parseNumbers, Scanner } from '../../../src/svg/values/scanner.js';

test.each([1, 20, 40_000])('%i numbers are read up to a character that is not ASCII', (count) => {
  // U+0131 has the low byte of the digit 1.
  for (const last of ['\u0131', '\u{1f405}']) {
    expect(parseNumbers(`${'-1.5e1,'.repeat(count)}2${last}`)).toEqual([...Array(count).fill(-15), 2]);
    expect(parseNumber(`${' '.repeat(count)}2${last}`)).toBeUndefined();
  }
});

test('a scanner keeps its text while others come and go', () => {
  const scanner = new Scanner('1 2em');
  expect(scanner.next()).toBe(1);
  for (let i = 0; i < 100; i++) parseNumbers('3 '.repeat(1000));
  expect([scanner.number(), scanner.unit(), scanner.done]).toEqual([2, 'em', true]);
});
