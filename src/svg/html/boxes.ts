// The HTML in a `foreignObject` in, a tree of CSS boxes out. What layout does not know is listed, and never guessed at.
import type { Instance } from '../convert/instance.js';
import type { AttributeValues } from '../document/attributes.js';
import { type SvgElement, XHTML } from '../document/element.js';
import { declaredFor } from '../style/cascade.js';
import { SLOTS } from '../style/computed.js';
import { SHORTHANDS } from '../style/properties.js';
import { isBackgroundImage } from '../style/undrawn.js';
import { wordsOf } from '../values/calls.js';

export type Display = 'inline' | 'block' | 'inline-block' | 'table' | 'table-cell' | 'flex';

export interface Box {
  readonly instance: Instance;
  readonly display: Display;
  /** The properties that only boxes have, with shorthands taken apart. */
  readonly css: ReadonlyMap<string, string>;
  readonly content: readonly (Box | string)[];
  /** Set if it has an element or a property that is left out, and that may paint. */
  readonly mayPaintUnknown?: boolean;
}

/** Something that cannot be laid out, and the element that has it. */
export type Fault = readonly [Instance, string];

export const SIDES = ['top', 'right', 'bottom', 'left'] as const;

/** What a browser's own style sheet gives a tag. */
interface Tag {
  readonly inherits?: AttributeValues;
  readonly css?: AttributeValues;
}

const BOLD = { 'font-weight': 'bold' };
const block = (margin = '0', inherits?: AttributeValues): Tag => ({ inherits, css: { display: 'block', margin } });
const heading = (size: string, margin: string): Tag => block(`${margin} 0`, { ...BOLD, 'font-size': size });
const each = (names: string, tag: Tag): [string, Tag][] => names.split(' ').map((name) => [name, tag]);

const TAGS = new Map<string, Tag>([
  ...each('span a label font br', {}),
  ...each('html div section article header footer', block()),
  ...each('b strong', { inherits: BOLD }),
  ...each('i em cite var', { inherits: { 'font-style': 'italic' } }),
  ...each('u ins', { inherits: { 'text-decoration': 'underline' } }),
  ...each('s del strike', { inherits: { 'text-decoration': 'line-through' } }),
  ...each('code tt kbd samp', { inherits: { 'font-family': 'monospace' } }),
  ...each('head style script title', { css: { display: 'none' } }),
  ...Object.entries({
    body: block('8px'),
    p: block('1em 0'),
    blockquote: block('1em 40px'),
    center: block('0', { style: 'text-align: center' }),
    pre: block('1em 0', { 'font-family': 'monospace', 'white-space': 'pre' }),
    h1: heading('2em', '.67em'),
    h2: heading('1.5em', '.83em'),
    h3: heading('1.17em', '1em'),
    h4: heading('1em', '1.33em'),
    small: { inherits: { 'font-size': 'smaller' } },
    sub: { inherits: { 'font-size': 'smaller' }, css: { 'vertical-align': 'sub' } },
    sup: { inherits: { 'font-size': 'smaller' }, css: { 'vertical-align': 'super' } },
  }),
]);
/** By the `size` of a `font` element. */
const FONT_SIZES = ['x-small', 'small', 'medium', 'large', 'x-large', 'xx-large', 'xxx-large'];
const LINK = { color: '#00e', 'text-decoration': 'underline' };

const LENGTH = /^(?:auto|none|[+-]?[\d.].*|(?:calc|min|max|clamp)\(.*)$/;
const ALIGNMENT = /^(?:unsafe )?(?:normal|stretch|(?:flex-)?(?:start|end)|center)$/;
const NOTHING = /^(?:none|normal|auto|initial|static|0(?:px)?)$/;

/** The values that layout knows, by property. Any other property must have a value that does nothing. */
const KNOWN: readonly [name: RegExp, value: RegExp][] = [
  [/^display$/, /^(?:none|inline|block|inline-block|table|table-cell|flex)$/],
  [/^(?:(?:m(?:in|ax)-)?(?:width|height)|(?:margin|padding)-(?:top|right|bottom|left))$/, LENGTH],
  [/^border-radius$/, /^\S+$/],
  [/^border$/, /^(?!.*\b(?:double|dotted|dashed|groove|ridge|inset|outset)\b)/],
  [/^(?:align-items|justify-content)$/, ALIGNMENT],
  [/^vertical-align$/, /^(?:baseline|sub|super|top|middle|bottom)$/],
  [/^text-align$/, /^(?!justify)/],
  [/^position$/, /^relative$/],
  [/^flex-direction$/, /^row$/],
  [/^(?:box-sizing|(?:-moz-)?tab-size|(?:-\w+-)?text-size-adjust)$/, /./],
  [
    /^(?:--|animation|transition|cursor|pointer-events|z-index|.*user-select|.*smoothing|text-rendering|orphans|widows)/,
    /./,
  ],
];
/** SVG reads these too, but they would act otherwise on a box. */
const ONLY_FOR_SVG = /^(?:(?:-webkit-)?transform|translate|rotate|scale|clip)$/;
const NOT_INLINE =
  /^(?:(?:margin|padding)-(?:left|right)|border|(?:backdrop-)?filter|clip-path|mask.*|mix-blend-mode)$/;

/** Of the properties that layout knows. */
const PAINTING = /border|background|shadow|filter|text-decoration/;
/** Of those that it does not know, the ones that only move things. */
const PLACING =
  /^(?:position|top|right|bottom|left|inset|float|clear|(?:-webkit-)?transform|translate|rotate|scale|clip|(?:row-|column-)?gap|order|columns|column-(?:count|width)|aspect-ratio|contain|vertical-align|(?:flex|grid|align|justify|place|margin|padding|overflow|word)\b.*|text-(?:align|indent|overflow|wrap))$/;

function onlyPlaces(name: string, text: string): boolean {
  return name === 'display' ? !text.includes('list-item') : PLACING.test(name);
}

/** False for a layer of transparent words, which some programs lay over a page so that its text can be selected. */
export function mayShow({ instance, css, content, mayPaintUnknown = false }: Box): boolean {
  if (mayPaintUnknown || [...css].some(([name, text]) => PAINTING.test(name) && !NOTHING.test(text))) return true;
  const { color, backgroundColor, textShadow } = instance.style;
  const hasInk = color[3] > 0 || textShadow !== 'none';
  return (
    backgroundColor !== null ||
    content.some((part) => (typeof part === 'string' ? hasInk && part.trim() !== '' : mayShow(part)))
  );
}

export function boxOf(instance: Instance, faults: Fault[], given: AttributeValues = {}): Box {
  const { element, style } = instance;
  const declared = element.name.startsWith(XHTML) ? declaredFor(element, style) : [];
  const css = new Map([...Object.entries(given), ...declared].flatMap(([name, text = '']) => longhandsOf(name, text)));
  const display = element.name === 'foreignObject' ? 'block' : (css.get('display') ?? 'inline');
  if (display === 'none') return { instance, display: 'inline', css: new Map(), content: [] };

  const unknown = [...[...css].filter(([name, text]) => !isKnown(name, text, display)), ...(style.undrawn ?? [])];
  for (const [name, text] of unknown) faults.push([instance, `'${name}: ${text}' cannot be drawn`]);
  if (
    style.direction === 'rtl' ||
    element.attributes.get('dir') === 'rtl' ||
    /^(tb|vertical)/.test(style.writingMode)
  ) {
    faults.push([instance, 'HTML can be drawn only from left to right']);
  }
  const content = (element.content ?? []).flatMap<Box | string>((part) =>
    typeof part === 'string' ? part : childBoxOf(instance, part, faults),
  );
  const items = content.filter((part) =>
    typeof part === 'string' ? part.trim() !== '' : part.display !== 'inline' || part.content.length > 0,
  );
  const isCell = (part: Box | string): boolean => typeof part !== 'string' && part.display === 'table-cell';
  if ((display === 'flex' ? items : items.filter(isCell)).length > 1) {
    faults.push([instance, `more than one ${display === 'flex' ? 'flex item' : 'table cell'} cannot be drawn`]);
  }
  const mayPaintUnknown = unknown.some(([name, text]) => !onlyPlaces(name, text));
  return { instance, display: display as Display, css, content, mayPaintUnknown };
}

function childBoxOf(parent: Instance, element: SvgElement, faults: Fault[]): Box[] {
  const { name, localName, attributes } = element;
  const [face, size, align] = ['face', 'size', 'align'].map((attribute) => attributes.get(attribute));
  const tag = name.startsWith(XHTML) ? TAGS.get(localName) : undefined;
  if (tag === undefined) {
    if (/^(?:title|desc|metadata)$/.test(name)) return [];
    const instance = parent.child(element);
    faults.push([instance, 'this element cannot be drawn inside HTML']);
    return [{ instance, display: 'inline', css: new Map(), content: [], mayPaintUnknown: true }];
  }
  const inherits = {
    ...tag.inherits,
    ...(localName === 'a' && attributes.get('href') && LINK),
    ...(face && { 'font-family': face }),
    ...(size && { 'font-size': FONT_SIZES[Number(size) - 1] }),
    ...(align && { style: `text-align: ${align}` }),
  };
  return [boxOf(parent.restyled(inherits).child(element), faults, tag.css)];
}

function longhandsOf(name: string, text: string): [string, string][] {
  if (name !== 'margin' && name !== 'padding') return [[name, text]];
  const [top, right = top, bottom = top, left = right] = wordsOf(text);
  return [top, right, bottom, left].map((value, i) => [`${name}-${SIDES[i]}`, value]);
}

function isKnown(name: string, text: string, display: string): boolean {
  if (NOTHING.test(text)) return true;
  if (ONLY_FOR_SVG.test(name) || isBackgroundImage(name, text)) return false;
  if (display === 'inline' && NOT_INLINE.test(name)) return false;
  if (name === 'vertical-align' && display.startsWith('inline')) return /^(?:baseline|sub|super)$/.test(text);
  const values = KNOWN.find(([names]) => names.test(name))?.[1];
  return values ? values.test(text) : SLOTS.has(name) || SHORTHANDS.has(name);
}
