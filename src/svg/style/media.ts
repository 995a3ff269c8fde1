// Media queries, for a light screen without motion that is as large as the drawing says it is.
import type { Size } from '../../scene/bounds.js';
import type { SvgDocument } from '../document/document.js';
import { itemsOf } from '../values/calls.js';
import { parseLength } from '../values/lengths.js';
import { parseViewBox } from '../values/view-box.js';
import { holds, INITIAL_STYLE } from './conditions.js';

const HOLDING =
  /^(all|screen|color|width|height|prefers-color-scheme:light|prefers-reduced-motion(:reduce)?|(forced|inverted)-colors:none|prefers-contrast:no-preference|color-gamut:srgb)$/;

export function matchesMedia(queries: string, { root: { attributes } }: SvgDocument): boolean {
  if (queries.trim() === '') return true;
  const [width, height] = (['width', 'height'] as const).map((side) => {
    const length = parseLength(attributes.get(side), INITIAL_STYLE);
    return length?.percent === false ? length.value : (parseViewBox(attributes.get('viewBox'))?.[side] ?? NaN);
  });
  const passes = (term: string): boolean => hasFeature(term.replace(/\s/g, ''), { width, height });
  return itemsOf(queries.toLowerCase()).some((query) => holds(query, passes));
}

function hasFeature(feature: string, { width, height }: Size): boolean {
  if (feature.startsWith('orientation:')) return feature.endsWith(width > height ? 'landscape' : 'portrait');
  const range = feature
    .replace(/^-webkit-(.*)device-pixel-ratio/, '$1resolution')
    .replace(/^min-(.*):/, '$1>=')
    .replace(/^max-(.*):/, '$1<=')
    .replace(/^(width|height|resolution):/, '$1=');
  const parts = range.split(/([<>]=?|=)/);
  if (parts.length === 1) return HOLDING.test(feature);
  const known = new Map(Object.entries({ width, height, 'aspect-ratio': width / height, resolution: 1 }));
  const valueOf = (text: string): number => {
    const [over, under = '1'] = text
      .replace(/(dppx|(?<=\d)x)$/, '')
      .replace('dpi', '/96')
      .split('/');
    return known.get(text) ?? (parseLength(over, INITIAL_STYLE)?.value ?? NaN) / Number(under);
  };
  return parts.every((relation, i) => {
    if (i % 2 === 0) return true;
    const excess = valueOf(parts[i - 1]) - valueOf(parts[i + 1]);
    return (
      (excess < 0 && relation[0] === '<') ||
      (excess > 0 && relation[0] === '>') ||
      (excess === 0 && relation.endsWith('='))
    );
  });
}
