// Media queries, for a light screen without motion that is as large as the drawing says it is.
import type { SvgDocument } from '../document/document.js';
import { parseLength } from '../values/lengths.js';
import { parseViewBox } from '../values/view-box.js';
import { initialStyle } from './computed.js';

const HOLDING = /^(all|screen|\(color\)|\(prefers-color-scheme:light\)|\(prefers-reduced-motion(:reduce)?\))$/;
const SIZE_BOUND = /^\((min|max)-(width|height):(.+)\)$/;

export function matchesMedia(queries: string, document: SvgDocument): boolean {
  if (queries.trim() === '') return true;
  return queries.split(',').some((given) => {
    const query = given.trim().toLowerCase();
    const terms = query.replace(/^(only|not)\b/, '').split(/\band\b/);
    return terms.every((term) => holds(term.replace(/\s/g, ''), document)) !== query.startsWith('not');
  });
}

function holds(term: string, { root: { attributes } }: SvgDocument): boolean {
  const match = SIZE_BOUND.exec(term);
  if (!match) return HOLDING.test(term);
  const side = match[2] as 'width' | 'height';
  const units = initialStyle({ width: 0, height: 0 });
  const length = parseLength(attributes[side], units);
  const size = length?.percent === false ? length.value : (parseViewBox(attributes.viewBox)?.[side] ?? NaN);
  const bound = parseLength(match[3], units)?.value ?? NaN;
  return match[1] === 'min' ? size >= bound : size <= bound;
}
