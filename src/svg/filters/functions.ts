// CSS's filter functions, such as `blur(2px)`, as primitives.
import * as effects from '../../scene/filters/effects.js';
import type { Primitive } from '../../scene/filters/primitives.js';
import type { Style } from '../style/properties.js';
import { parseColour } from '../values/colours.js';
import { parseAngle, parseLength } from '../values/lengths.js';
import { parseNumber } from '../values/scanner.js';

const OF_AN_AMOUNT = new Map(
  (['brightness', 'contrast', 'grayscale', 'invert', 'opacity', 'saturate', 'sepia'] as const).map((name) => [
    name as string,
    effects[name],
  ]),
);

/** The index of the first character outside all brackets that matches, or the text's length. */
function endOf(text: string, terminator: RegExp): number {
  let at = 0;
  for (let depth = 0; at < text.length && (depth > 0 || !terminator.test(text[at])); at++) {
    depth += Number(text[at] === '(') - Number(text[at] === ')');
  }
  return at;
}

/** The call that the text starts with, and what follows it. */
export function splitFunction(text: string): { name: string; argument: string; rest: string } | undefined {
  const name = /^[a-z-]+(?=\()/i.exec(text)?.[0];
  if (name === undefined) return undefined;
  const inside = text.slice(name.length + 1);
  const end = endOf(inside, /\)/);
  return { name: name.toLowerCase(), argument: inside.slice(0, end).trim(), rest: inside.slice(end + 1).trimStart() };
}

function wordsOf(text: string): string[] {
  const words = [];
  for (let rest = text; rest !== '';) {
    const end = endOf(rest, /\s/);
    words.push(rest.slice(0, end));
    rest = rest.slice(end).trimStart();
  }
  return words;
}

/** A percentage has nothing to be of here. */
function absoluteLength(text: string, style: Style): number | undefined {
  const length = text.endsWith(',') ? undefined : parseLength(text, style);
  return length && !length.percent ? length.value : undefined;
}

/** Two or three lengths, with a colour before or after them. */
function parseShadow(argument: string, style: Style): Primitive | undefined {
  const words = wordsOf(argument);
  const leading = parseColour(words.at(0) ?? '', style.color);
  const trailing = leading ? undefined : parseColour(words.at(-1) ?? '', style.color);
  const lengths = words.slice(leading ? 1 : 0, trailing ? -1 : undefined).map((word) => absoluteLength(word, style));
  const [x, y, spread = 0] = lengths;
  if (x === undefined || y === undefined || spread < 0 || lengths.length > 3 || lengths.includes(undefined)) {
    return undefined;
  }
  const colour = leading ?? trailing ?? style.color;
  return effects.dropShadow({ offset: { x, y }, deviation: { x: spread, y: spread }, colour });
}

/** Undefined if the call is invalid. */
export function parseFilterFunction(name: string, argument: string, style: Style): Primitive | undefined {
  if (name === 'drop-shadow') return parseShadow(argument, style);
  if (name === 'blur') {
    const deviation = absoluteLength(argument || '0', style) ?? -1;
    return deviation >= 0 ? effects.blur(deviation) : undefined;
  }
  if (name === 'hue-rotate') {
    // Only zero may go without a unit.
    const degrees = parseNumber(argument) ? undefined : parseAngle(argument || '0');
    return degrees === undefined ? undefined : effects.hueRotate(degrees);
  }
  const percent = argument.endsWith('%');
  const amount = parseNumber(percent ? argument.slice(0, -1) : argument || '1') ?? -1;
  return amount >= 0 ? OF_AN_AMOUNT.get(name)?.(percent ? amount / 100 : amount) : undefined;
}
