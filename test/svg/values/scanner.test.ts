import { expect, test } from 'vitest';
import { parseNumber, parseNumbers } from '../../../src/svg/values/scanner.js';

test.each([1, 20, 40_000])('%i numbers are read up to a character that is not ASCII', (count) => {
  // U+0131 has the low byte of the digit 1.
  for (const last of ['\u0131', '\u{1f405}']) {
    expect(parseNumbers(`${'-1.5e1,'.repeat(count)}2${last}`)).toEqual([...Array(count).fill(-15), 2]);
    expect(parseNumber(`${' '.repeat(count)}2${last}`)).toBeUndefined();
  }
});
