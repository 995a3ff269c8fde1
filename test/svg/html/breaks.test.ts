import { expect, test } from 'vitest';
import { tokensOf } from '../../../src/svg/html/breaks.js';

test.each([
  ['a hyphen before a digit, but not a minus sign', 'ISO-|27001| |-5'],
  ['dashes, but not between two long ones', 'a|——|b–|c'],
  ['a question mark, unless more punctuation follows', 'a?|b?!'],
  ['emoji, which stay whole', '😀|👍🏽|👩‍💻!'],
  ['flags', '🇫🇷|🇩🇪'],
  ['ideographs, with their brackets', '漢|「字」|漢。'],
])('a line may end at %s', (_, expected) => {
  expect(tokensOf(expected.replaceAll('|', '')).join('|')).toBe(expected);
});
