// The descriptors of an `@font-face` rule in, what its faces are to be known by out.
import type { Declared, Range, Tuning } from '../../scene/text/typeface.js';
import type { FontFaceRule } from '../document/document.js';
import { parseFamilies, parseSettings, parseSlant, parseStretch } from '../style/text-properties.js';
import { wordsOf } from '../values/calls.js';
import { parseNumbers } from '../values/scanner.js';

/** Such as `U+26`, `U+30-39` or `U+4??`. */
const CODE_POINTS = /u\+([\da-f?]+)(?:-([\da-f]+))?/gi;

export function declaredBy(descriptors: FontFaceRule['descriptors']): Declared {
  const textOf = (name: string): string => descriptors.get(name) ?? '';
  const weights = rangeOf(parseNumbers(textOf('font-weight').replace('normal', '400').replace('bold', '700')));
  const stretches = rangeOf(wordsOf(textOf('font-stretch')).flatMap((word) => parseStretch(word) ?? []));
  const slant = parseSlant(textOf('font-style'));
  return {
    families: parseFamilies(textOf('font-family')),
    names: [],
    ...(weights && { weights }),
    ...(stretches && { stretches }),
    ...(slant && { slants: [slant] }),
    tuning: tuningOf(textOf),
  };
}

function rangeOf(values: readonly number[]): Range | undefined {
  return values.length > 0 ? [Math.min(...values), Math.max(...values)] : undefined;
}

function tuningOf(textOf: (name: string) => string): Tuning {
  const shareOf = (name: string): number | undefined =>
    /^[\d.]+%$/.test(textOf(name)) ? parseFloat(textOf(name)) / 100 : undefined;
  const codePoints = Array.from(textOf('unicode-range').matchAll(CODE_POINTS), ([, first, last = first]): Range => [
    parseInt(first.replaceAll('?', '0'), 16),
    parseInt(last.replaceAll('?', 'f'), 16),
  ]);
  return {
    codePoints: codePoints.length > 0 ? codePoints : undefined,
    scale: shareOf('size-adjust'),
    variations: parseSettings(textOf('font-variation-settings')),
    features: parseSettings(textOf('font-feature-settings')),
    ascent: shareOf('ascent-override'),
    descent: shareOf('descent-override'),
    lineGap: shareOf('line-gap-override'),
  };
}
