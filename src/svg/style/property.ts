// How a CSS property is described: whether it is inherited, its initial value, and how its text is read.
import type { Colour } from '../../scene/paint.js';
import type { UnitContext } from '../values/lengths.js';
import type { Shorthand } from './declarations.js';

/** What a value can depend on. For `font-size` and `color` themselves, these are the parent's. */
export interface ValueContext extends UnitContext {
  readonly color: Colour;
  readonly colorScheme: 'light' | 'dark';
}

/** Gives undefined for invalid text, which is then ignored. `inherited` is the parent's value. */
export type Parse<Value> = (text: string, context: ValueContext, inherited: Value) => Value | undefined;

export interface Property<Value> {
  readonly inherits: boolean;
  readonly initial: Value;
  /** Set for a property that only CSS can give, not an attribute. */
  readonly cssOnly?: boolean;
  parse(text: string, context: ValueContext, inherited: Value): Value | undefined;
}

export function inherited<Value>(initial: NoInfer<Value>, parse: Parse<Value>): Property<Value> {
  return { inherits: true, initial, parse };
}

/** A property that each element starts afresh. */
export function own<Value>(initial: NoInfer<Value>, parse: Parse<Value>): Property<Value> {
  return { inherits: false, initial, parse };
}

export function cssOnly<Value>(property: Property<Value>): Property<Value> {
  return { ...property, cssOnly: true };
}

/** One of these words, in any case. */
export function keyword<const Word extends string>(...words: Word[]): (text: string) => Word | undefined {
  const byLowerCase = new Map(words.map((word) => [word.toLowerCase(), word]));
  return (text) => byLowerCase.get(text) ?? byLowerCase.get(text.toLowerCase());
}

/** For a value that is read later, where more is known. */
export const verbatim = (text: string): string => text;

/** Another name for a property. */
export function aliasOf(name: string): Shorthand {
  return (value) => [{ name, value }];
}
