// CSS's filter functions, such as `blur(2px)`, as primitives.
import * as effects from '../../scene/filters/effects.js';
import type { Primitive } from '../../scene/filters/primitives.js';
import { colour as parseColour, type Style } from '../style/properties.js';
import { wordsOf } from '../values/calls.js';
import { parseAngle, parseLength } from '../values/lengths.js';
import { plainNumber } from '../values/math.js';
import { parseNumber } from '../values/scanner.js';

const OF_AN_AMOUNT = new Map(
  (['brightness', 'contrast', 'grayscale', 'invert', 'opacity', 'saturate', 'sepia'] as const).map((name) => [
    name as string,
    effects[name],
  ]),
);

/** A percentage has nothing to be of here. */
function absoluteLength(text: string, style: Style): number | undefined {
  const length = text.endsWith(',') ? undefined : parseLength(text, style);
  return length && !length.percent ? length.value : undefined;
}

/** Two or three lengths, with a colour before or after them. */
export function parseShadow(argument: string, style: Style): effects.Shadow | undefined {
  const words = wordsOf(argument);
  const leading = parseColour(words.at(0) ?? '', style);
  const trailing = leading ? undefined : parseColour(words.at(-1) ?? '', style);
  const lengths = words.slice(leading ? 1 : 0, trailing ? -1 : undefined).map((word) => absoluteLength(word, style));
  const [x, y, spread = 0] = lengths;
  if (x === undefined || y === undefined || spread < 0 || lengths.length > 3 || lengths.includes(undefined)) {
    return undefined;
  }
  const colour = leading ?? trailing ?? style.color;
  return { offset: { x, y }, deviation: { x: spread, y: spread }, colour };
}

/** Undefined if the call is invalid. */
export function parseFilterFunction(name: string, argument: string, style: Style): Primitive | undefined {
  if (name === 'drop-shadow') {
    const shadow = parseShadow(argument, style);
    return shadow && effects.dropShadow(shadow);
  }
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
  const amount = parseNumber(percent ? argument.slice(0, -1) : plainNumber(argument) || '1') ?? -1;
  return amount >= 0 ? OF_AN_AMOUNT.get(name)?.(percent ? amount / 100 : amount) : undefined;
}
