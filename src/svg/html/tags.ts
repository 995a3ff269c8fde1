// An HTML element in, the style that its tag and attributes give it out. The author's CSS can replace any of that.
import { BLACK } from '../../scene/paint.js';
import type { AttributeValues } from '../document/attributes.js';
import { type SvgElement, XHTML } from '../document/element.js';
import { parseColour } from '../values/colours.js';

/** What a browser's own style sheet gives a tag. */
export interface Tag {
  /** Of the properties that SVG has too. */
  readonly style?: AttributeValues;
  /** Of those that only boxes have. */
  readonly css?: AttributeValues;
}

const BOLD = { 'font-weight': 'bold' };
const block = (margin = '0', style?: AttributeValues): Tag => ({ style, css: { display: 'block', margin } });
const heading = (size: string, margin: string): Tag => block(`${margin} 0`, { ...BOLD, 'font-size': size });
const each = (names: string, tag: Tag): [string, Tag][] => names.split(' ').map((name) => [name, tag]);

const TAGS = new Map<string, Tag>([
  ...each('span a label font br', {}),
  ...each('html div section article header footer', block()),
  ...each('b strong', { style: BOLD }),
  ...each('i em cite var', { style: { 'font-style': 'italic' } }),
  ...each('u ins', { style: { 'text-decoration': 'underline' } }),
  ...each('s del strike', { style: { 'text-decoration': 'line-through' } }),
  ...each('code tt kbd samp', { style: { 'font-family': 'monospace' } }),
  ...each('head style script title', { css: { display: 'none' } }),
  ...Object.entries({
    body: block('8px'),
    p: block('1em 0'),
    blockquote: block('1em 40px'),
    center: { style: { 'text-align': 'center' }, css: { display: 'block', 'text-align': '-webkit-center' } },
    pre: block('1em 0', { 'font-family': 'monospace', 'white-space': 'pre' }),
    h1: heading('2em', '.67em'),
    h2: heading('1.5em', '.83em'),
    h3: heading('1.17em', '1em'),
    h4: heading('1em', '1.33em'),
    small: { style: { 'font-size': 'smaller' } },
    sub: { style: { 'font-size': 'smaller' }, css: { 'vertical-align': 'sub' } },
    sup: { style: { 'font-size': 'smaller' }, css: { 'vertical-align': 'super' } },
  }),
]);
/** By the `size` of a `font` element. */
const FONT_SIZES = ['x-small', 'small', 'medium', 'large', 'x-large', 'xx-large', 'xxx-large'];
export const RIGHT_TO_LEFT = /[\p{sc=Hebr}\p{sc=Arab}]/u;
const LINK = { color: '#00e', 'text-decoration': 'underline' };

/** Undefined for an element that cannot be drawn. */
export function defaultsOf(element: SvgElement): Required<Tag> | undefined {
  const { name, localName, attributes } = element;
  const tag = name.startsWith(XHTML) ? TAGS.get(localName) : undefined;
  if (tag === undefined) return undefined;
  const [face, size, color] = ['face', 'size', 'color'].map((hint) => localName === 'font' && attributes.get(hint));
  const align = attributes.get('align')?.toLowerCase().replace('middle', 'center');
  const style = {
    ...tag.style,
    ...(localName === 'a' && attributes.get('href') && LINK),
    ...(face && { 'font-family': face }),
    ...(size && { 'font-size': legacyFontSize(size) }),
    ...(color && { color: legacyColour(color.trim()) }),
    ...(align && { 'text-align': align }),
  };
  const dir = attributes.get('dir')?.toLowerCase();
  const css = {
    ...tag.css,
    ...(localName === 'pre' && { 'text-wrap-mode': 'nowrap' }),
    ...(align && { 'text-align': /^(?:div|p)$/.test(localName) && align !== 'justify' ? `-webkit-${align}` : 'start' }),
    ...(dir === 'ltr' && { direction: 'ltr' }),
    ...(dir === 'auto' && { direction: RIGHT_TO_LEFT.test(firstLetterOf(element) ?? '') ? 'rtl' : 'ltr' }),
    ...(attributes.get('hidden') !== undefined && { display: 'none' }),
  };
  return { style, css };
}

/** The one that decides `dir="auto"`, which passes over elements that have a direction of their own. */
function firstLetterOf({ content = [] }: SvgElement): string | undefined {
  for (const part of content) {
    if (typeof part !== 'string' && (part.attributes.get('dir') || /^(?:style|script)$/.test(part.localName))) continue;
    const letter = typeof part === 'string' ? /\p{L}/u.exec(part)?.[0] : firstLetterOf(part);
    if (letter) return letter;
  }
  return undefined;
}

/** A size with a sign counts from 3. */
function legacyFontSize(text: string): string | undefined {
  const size = parseInt(text, 10) + (/^\s*[+-]/.test(text) ? 3 : 0);
  return FONT_SIZES[Math.min(Math.max(size, 1), FONT_SIZES.length) - 1];
}

/** HTML's "rules for parsing a legacy colour value": what is not a name is read as three hexadecimal numbers. */
function legacyColour(text: string): string | undefined {
  if (/^(?:transparent)?$/i.test(text)) return undefined;
  if (/^(?:[a-z]+|#[\da-f]{3})$/i.test(text) && parseColour(text, BLACK)) return text;
  const digits = text
    .slice(0, 128)
    .replace(/^#/, '')
    .replace(/[^\da-f]/gi, '0');
  const length = Math.ceil(digits.length / 3);
  let parts = [0, 1, 2].map((i) =>
    digits
      .slice(i * length, (i + 1) * length)
      .padEnd(length, '0')
      .slice(-8),
  );
  while (parts.every((part) => part.length > 2 && part.startsWith('0'))) parts = parts.map((part) => part.slice(1));
  return `#${parts.map((part) => part.slice(0, 2).padStart(2, '0')).join('')}`;
}
