// Every colour function of CSS Color 4 and 5, on the csstools parser, mapped into sRGB.
import { color, serializeRGB } from '@csstools/css-color-parser';
import { parseComponentValue } from '@csstools/css-parser-algorithms';
import { isTokenNumber, tokenize } from '@csstools/css-tokenizer';
import type { Colour } from '../../scene/paint.js';

export function parseAnyColour(text: string): Colour | undefined {
  const value = parseComponentValue(tokenize({ css: text }));
  const colour = value && color(value);
  if (!colour || typeof colour.alpha !== 'number') return undefined;
  const channels = serializeRGB(colour).tokens().filter(isTokenNumber);
  const [red, green, blue] = channels.map(([, digits]) => Number(digits) / 255);
  // CSS's `none` arrives as NaN, and paints as zero.
  return [red, green, blue, colour.alpha || 0];
}
