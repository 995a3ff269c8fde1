// Every colour function of CSS Color 4 and 5, on the csstools parser, clipped to sRGB as browsers clip it.
import { color, serializeRGB } from '@csstools/css-color-parser';
import { parseComponentValue } from '@csstools/css-parser-algorithms';
import { isTokenNumber, tokenize } from '@csstools/css-tokenizer';
import type { Colour } from '../../scene/paint.js';

export function parseAnyColour(text: string): Colour | undefined {
  const value = parseComponentValue(tokenize({ css: text }));
  const colour = value && color(value);
  if (!colour || typeof colour.alpha !== 'number') return undefined;
  const channels = serializeRGB(colour, false).tokens().filter(isTokenNumber);
  const [red, green, blue] = channels.map(([, digits]) => Math.min(Math.max(Number(digits) / 255, 0), 1));
  // CSS's `none` arrives as NaN, and paints as zero.
  return [red, green, blue, colour.alpha || 0];
}
