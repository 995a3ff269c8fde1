// The `and`, `or` and `not` of `@media` and `@supports`, and the tests of the latter.
import { wordsOf } from '../values/calls.js';
import { initialStyle, SLOTS } from './computed.js';
import { type Declaration, parseDeclarations } from './declarations.js';
import { isUndrawn } from './undrawn.js';

/** Deeper brackets hold nothing. */
const DEEPEST = 16;
/** Where a keyword touches a bracket. */
const MISSING_SPACE = /(?<=\b(?:and|or|not))(?=\()|(?<=\))(?=[a-z])/g;
/** Authors test for these to single out one browser. */
const OTHER_BROWSERS = /(?<![\w-])-(?:moz|ms|o)-/;
const ALWAYS_VALID = /var\(|^(?:inherit|initial|unset|revert(?:-layer)?)$/;

/** For the values in a condition, which belong to no element. */
export const INITIAL_STYLE = initialStyle({ width: 0, height: 0 });

/** `condition` is in lower case. `passes` gets each term without its brackets. */
export function holds(condition: string, passes: (term: string) => boolean, depth = 0): boolean {
  const words = wordsOf(condition.replace(MISSING_SPACE, ' '));
  const results = words
    .filter((word) => !/^(only|not|and|or)$/.test(word))
    .map((term) => {
      const inside = term.replace(/^\((.*)\)$/s, '$1');
      const isNested = /^\s*(not\b|\()/.test(inside);
      return isNested ? depth < DEEPEST && holds(inside, passes, depth + 1) : passes(inside);
    });
  return (words.includes('or') ? results.includes(true) : !results.includes(false)) !== (words[0] === 'not');
}

/** What cannot be drawn is not supported, so that the author's fallback applies. What drawing never reads is. */
export function isSupported(condition: string): boolean {
  const isDrawn = ({ name, value }: Declaration): boolean => {
    const property = SLOTS.get(name)?.property;
    if (property === undefined || ALWAYS_VALID.test(value)) return !isUndrawn(name, value);
    return property.parse(value, INITIAL_STYLE, property.initial) !== undefined;
  };
  return holds(condition.toLowerCase(), (term) => !OTHER_BROWSERS.test(term) && parseDeclarations(term).every(isDrawn));
}
