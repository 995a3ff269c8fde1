// The values of `fill` and `stroke`, and the links in properties such as `clip-path`.
import type { Colour } from '../../scene/paint.js';
import { parseColour } from './colours.js';

/** `currentColor` stays a keyword, because it is inherited as one. */
export type PlainPaint = Colour | 'none' | 'currentColor';

export interface PaintLink {
  readonly link: string;
  readonly fallback: PlainPaint | undefined;
}

export type PaintValue = PlainPaint | PaintLink | 'context-fill' | 'context-stroke';

const URL = /^url\(\s*(?:"([^"]*)"|'([^']*)'|([^)]*?))\s*\)\s*/i;
/** The usual form, which takes a third of the time to read. */
const PLAIN_URL = /^url\(#[\w.-]+\)$/;

/** The link in a leading `url()`, and the text after that. */
export function splitUrl(text: string): { link: string; rest: string } | undefined {
  if (PLAIN_URL.test(text)) return { link: text.slice('url('.length, -1), rest: '' };
  const match = URL.exec(text);
  return match ? { link: match.at(1) ?? match.at(2) ?? match[3], rest: text.slice(match[0].length) } : undefined;
}

export function parsePaint(text: string, current: Colour): PaintValue | undefined {
  if (text === 'none') return text;
  if (text.startsWith('#') || text.startsWith('rgb(')) return parseColour(text, current);
  if (text === 'context-fill' || text === 'context-stroke') return text;
  const url = splitUrl(text);
  if (url === undefined) return parsePlainPaint(text, current);
  return { link: url.link, fallback: url.rest === '' ? undefined : parsePlainPaint(url.rest, current) };
}

function parsePlainPaint(text: string, current: Colour): PlainPaint | undefined {
  const keyword = text.toLowerCase();
  return keyword === 'none' ? 'none' : keyword === 'currentcolor' ? 'currentColor' : parseColour(text, current);
}
