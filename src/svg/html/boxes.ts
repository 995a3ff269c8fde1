// The HTML in a `foreignObject` in, a tree of CSS boxes out. What layout does not know is listed, and never guessed at.
import type { Instance } from '../convert/instance.js';
import type { AttributeValues } from '../document/attributes.js';
import type { SvgElement } from '../document/element.js';
import { declaredFor } from '../style/cascade.js';
import { SLOTS } from '../style/computed.js';
import { SHORTHANDS } from '../style/properties.js';
import { isBackgroundImage } from '../style/undrawn.js';
import { type Border, borderOf } from './borders.js';
import { inherit, type Inherited, inheritedThrough } from './inherited.js';
import { longhandsOf } from './longhands.js';
import { defaultsOf } from './tags.js';

export type Display = 'inline' | 'block' | 'inline-block' | 'table' | 'table-cell' | 'flex';

export interface Box {
  readonly instance: Instance;
  readonly display: Display;
  /** The properties that only boxes have, with shorthands taken apart. */
  readonly css: ReadonlyMap<string, string>;
  readonly inherited: Inherited;
  readonly border?: Border;
  readonly content: readonly (Box | string)[];
  /** Set if it has an element or a property that is left out, and that may paint. */
  readonly mayPaintUnknown?: boolean;
}

/** What a box needs to know of the one that it is in. */
type Outer = Pick<Box, 'display' | 'inherited'>;

/** Something that cannot be laid out, and the element that has it. */
export type Fault = readonly [Instance, string];

const LENGTH = /^(?:auto|none|[+-]?[\d.].*|(?:calc|min|max|clamp)\(.*)$/;
const ALIGNMENT = /^(?:unsafe )?(?:normal|stretch|(?:flex-)?(?:start|end)|center)$/;
const NOTHING = /^(?:none|normal|auto|initial|static|0(?:px)?)$/;

/** The values that layout knows, by property. Any other property must have a value that does nothing. */
const KNOWN: readonly [name: RegExp, value: RegExp][] = [
  [/^display$/, /^(?:none|inline|block|inline-block|table|table-cell|flex)$/],
  [/^(?:(?:m(?:in|ax)-)?(?:width|height)|(?:margin|padding)-(?:top|right|bottom|left))$/, LENGTH],
  [/^border-radius$/, /^\S+$/],
  [/^border-(?:top|right|bottom|left)-(?:width|style|color)$/, /./],
  [/^(?:(?:caret|scrollbar|outline|-webkit-tap-highlight)-color|outline-(?:width|offset))$/, /./],
  [/^(?:align-items|justify-content)$/, ALIGNMENT],
  [/^vertical-align$/, /^(?:baseline|sub|super|top|middle|bottom)$/],
  [/^text-align$/, /^(?!justify)/],
  [/^(?:text-wrap-mode|hyphens)$/, /./],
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
/** What a `foreignObject` has of a box. SVG gives it its place and size. */
const OF_FRAME = /^(?:padding(?:-|$)|border(?:$|-(?!collapse|spacing))|background(?:-image)?$|box-shadow$)/;
const SIZING = /^(?:(?:min-)?(?:width|height)$|padding-|border-\w+-style$)/;
const NOT_INLINE = /^(?:(?:margin|padding)-(?:left|right)|(?:backdrop-)?filter|clip-path|mask.*|mix-blend-mode)$/;

/** Of the properties that layout knows. */
const PAINTING = /background|shadow|filter|text-decoration/;
/** Of those that it does not know, the ones that only move things. */
const PLACING =
  /^(?:position|top|right|bottom|left|inset|float|clear|(?:-webkit-)?transform|translate|rotate|scale|clip|(?:row-|column-)?gap|order|columns|column-(?:count|width)|aspect-ratio|contain|vertical-align|(?:flex|grid|align|justify|place|margin|padding|overflow|word)\b.*|text-(?:align|indent|overflow|wrap))$/;

function onlyPlaces(name: string, text: string): boolean {
  return name === 'display' ? !text.includes('list-item') : PLACING.test(name);
}

/** False for a layer of transparent words, which some programs lay over a page so that its text can be selected. */
export function mayShow({ instance, css, border, content, mayPaintUnknown = false }: Box): boolean {
  if (mayPaintUnknown || border || [...css].some(([name, text]) => PAINTING.test(name) && !NOTHING.test(text)))
    return true;
  const { color, backgroundColor, textShadow } = instance.style;
  const hasInk = color[3] > 0 || textShadow !== 'none';
  return (
    backgroundColor !== null ||
    content.some((part) => (typeof part === 'string' ? hasInk && part.trim() !== '' : mayShow(part)))
  );
}

export function boxOf(instance: Instance, faults: Fault[], given: AttributeValues = {}, outer?: Outer): Box {
  const { element, style } = instance;
  const declared = declaredFor(element, style).filter(
    ([name]) => element.name !== 'foreignObject' || OF_FRAME.test(name),
  );
  const css = new Map([...Object.entries(given), ...declared].flatMap(([name, text = '']) => longhandsOf(name, text)));
  const display = outer ? displayOf(element, css, outer) : 'block';
  const inherited = outer ? inherit(outer.inherited, css, style) : inheritedThrough(instance);
  if (display === 'none') return { instance, display: 'inline', css: new Map(), inherited, content: [] };

  const unknown = [...[...css].filter(([name, text]) => !isKnown(name, text, display)), ...(style.undrawn ?? [])];
  const { border, undrawn } = borderOf(css, style);
  if (undrawn) unknown.push(undrawn);
  if (border && display === 'inline') unknown.push(['border', `${border.width}px solid`]);
  for (const [name, text] of unknown) faults.push([instance, `'${name}: ${text}' cannot be drawn`]);
  if (
    style.direction === 'rtl' ||
    element.attributes.get('dir') === 'rtl' ||
    /^(tb|vertical)/.test(style.writingMode)
  ) {
    faults.push([instance, 'HTML can be drawn only from left to right']);
  }
  const content = (element.content ?? []).flatMap<Box | string>((part) =>
    typeof part === 'string' ? part : childBoxOf(instance, part, faults, { display: display as Display, inherited }),
  );
  const items = content.filter((part) =>
    typeof part === 'string' ? part.trim() !== '' : part.display !== 'inline' || part.content.length > 0,
  );
  const isBlock = (part: Box | string): boolean => typeof part !== 'string' && part.display !== 'inline';
  const isCell = (part: Box | string): boolean => typeof part !== 'string' && part.display === 'table-cell';
  if ((display === 'flex' ? items : items.filter(isCell)).length > 1) {
    faults.push([instance, `more than one ${display === 'flex' ? 'flex item' : 'table cell'} cannot be drawn`]);
  }
  const mayPaintUnknown = unknown.some(([name, text]) => !onlyPlaces(name, text));
  return {
    instance,
    display: display as Display,
    css,
    inherited,
    border,
    content: display === 'flex' && items.some(isBlock) ? items : content,
    mayPaintUnknown,
  };
}

/** A flex item is a block. One that is empty and has no size is left inline, where it does not count as an item. */
function displayOf({ localName, content = [] }: SvgElement, css: Box['css'], outer: Outer): string {
  const display = css.get('display') ?? 'inline';
  if (outer.display !== 'flex' || localName === 'br') return display;
  if (display === 'inline-block' || display === 'table-cell') return 'block';
  const takesRoom = content.length > 0 || [...css].some(([name, text]) => SIZING.test(name) && !NOTHING.test(text));
  return display === 'inline' && takesRoom ? 'block' : display;
}

function childBoxOf(parent: Instance, element: SvgElement, faults: Fault[], outer: Outer): Box[] {
  const tag = defaultsOf(element);
  if (tag === undefined) {
    if (/^(?:title|desc|metadata)$/.test(element.name)) return [];
    const instance = parent.child(element);
    faults.push([instance, 'this element cannot be drawn inside HTML']);
    return [
      { instance, display: 'inline', css: new Map(), inherited: outer.inherited, content: [], mayPaintUnknown: true },
    ];
  }
  const defaults = Object.entries(tag.style).flatMap(([name, value]) =>
    value ? { name, value, important: false } : [],
  );
  return [boxOf(parent.child(element, parent.document, defaults), faults, tag.css, outer)];
}

function isKnown(name: string, text: string, display: string): boolean {
  if (NOTHING.test(text)) return true;
  if (ONLY_FOR_SVG.test(name) || isBackgroundImage(name, text)) return false;
  if (display === 'inline' && NOT_INLINE.test(name)) return false;
  if (name === 'vertical-align' && display.startsWith('inline')) return /^(?:baseline|sub|super)$/.test(text);
  const values = KNOWN.find(([names]) => names.test(name))?.[1];
  return values ? values.test(text) : SLOTS.has(name) || SHORTHANDS.has(name);
}
