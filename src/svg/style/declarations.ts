// A list of CSS declarations, as a `style` attribute holds it, and `var()` in their values.
import { interned } from '../document/names.js';
import { LIMITS } from '../limits.js';

export interface Declaration {
  readonly name: string;
  readonly value: string;
  readonly important: boolean;
  /** Set if `value` is that of a whole shorthand, which this takes apart. */
  readonly shorthand?: Shorthand;
}

/** Gives the properties that a shorthand's text sets, and their values. */
export type Shorthand = (text: string) => Pick<Declaration, 'name' | 'value'>[];

export type Variables = ReadonlyMap<string, string>;

const STRING = String.raw`"[^"]*"|'[^']*'`;
const STRING_OR_COMMENT = new RegExp(String.raw`(${STRING})|/\*[^]*?(?:\*/|$)`, 'g');
/** Up to a semicolon that is neither in a string nor in a `url()`. */
const DECLARATION = new RegExp(String.raw`(?:url\([^"')]*\)|${STRING}|[^;])+`, 'g');
const IMPORTANT = /\s*!\s*important$/i;

export function withoutComments(text: string): string {
  return text.includes('/*') ? text.replace(STRING_OR_COMMENT, '$1') : text;
}

/** Only a variable's name keeps its case. */
export function propertyName(text: string): string {
  return text.startsWith('--') ? text : interned(text.toLowerCase());
}

export function parseDeclarations(text: string): Declaration[] {
  if (text === '') return [];
  const bare = withoutComments(text);
  const declarations: Declaration[] = [];
  for (const part of /["']|url\([^#]/.test(bare) ? (bare.match(DECLARATION) ?? []) : bare.split(';')) {
    const colon = part.indexOf(':');
    if (colon < 0) continue;
    const name = part.slice(0, colon).trim();
    const value = part.slice(colon + 1).trim();
    const important = value.includes('!') && IMPORTANT.test(value);
    declarations.push({
      name: propertyName(name),
      value: important ? value.replace(IMPORTANT, '') : value,
      important,
    });
  }
  return declarations;
}

/** Undefined if a variable has neither a value nor a fallback, or if the result would pass the limit. */
export function substituteVariables(text: string, lookUp: (name: string) => string | undefined): string | undefined {
  let result = text;
  // From the right, so that a fallback is complete before it is needed. A NUL marks a variable without a value.
  for (let start = text.lastIndexOf('var('); start >= 0; start = start > 0 ? text.lastIndexOf('var(', start - 1) : -1) {
    const end = closingBracket(result, start + 'var('.length);
    const [name, ...fallback] = result.slice(start + 'var('.length, end).split(',');
    const value = lookUp(name.trim()) ?? (fallback.length > 0 ? fallback.join(',').trim() : '\0');
    result = result.slice(0, start) + value + result.slice(end + 1);
    if (result.length > LIMITS.expandedCharacters) return undefined;
  }
  return result.includes('\0') ? undefined : result;
}

function closingBracket(text: string, from: number): number {
  let at = from;
  for (let depth = 0; at < text.length; at++) {
    if (text[at] === '(') depth++;
    else if (text[at] === ')' && depth-- === 0) break;
  }
  return at;
}
