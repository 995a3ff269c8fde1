// The properties that drawing reads. A key is the CSS name in camel case, and a computed style has a field for each.
import type { Size } from '../../scene/bounds.js';
import { BLEND_MODES, type BlendMode } from '../../scene/drawing/blend-modes.js';
import { BLACK, type Colour } from '../../scene/paint.js';
import { itemsOf, splitCall, wordsOf } from '../values/calls.js';
import { parseColour } from '../values/colours.js';
import { type Length, lengthOf, parseLength, parseLengths, userUnits } from '../values/lengths.js';
import { plainNumber } from '../values/math.js';
import { type PaintValue, parsePaint, splitUrl } from '../values/paints.js';
import { inScheme } from '../values/schemes.js';
import { parseFraction, parseNumber, parseNumbers } from '../values/scanner.js';
import { type Origin, parseOrigin } from '../values/transforms.js';
import type { Shorthand, Variables } from './declarations.js';
import { aliasOf, cssOnly, inherited, keyword, own, type ValueContext, verbatim } from './property.js';
import { TEXT_PROPERTIES, TEXT_SHORTHANDS } from './text-properties.js';

export const MEDIUM_FONT_SIZE = 16;

const FONT_SIZE_STEP = 1.2;
const FONT_SIZES = new Map(
  Object.entries({
    'xx-small': 9,
    'x-small': 10,
    small: 13,
    medium: 16,
    large: 18,
    'x-large': 24,
    'xx-large': 32,
    'xxx-large': 48,
  }),
);

export type PaintPart = 'fill' | 'stroke' | 'markers';
const PAINT_PARTS: readonly PaintPart[] = ['fill', 'stroke', 'markers'];

/** Colours are read in the light scheme unless this has chosen for them. */
const chosen = (text: string, { colorScheme }: ValueContext): string =>
  text.endsWith(')') && colorScheme === 'dark' ? inScheme(text, colorScheme) : text;
export const colour = (text: string, context: ValueContext): Colour | undefined =>
  parseColour(chosen(text, context), context.color);
const paint = (text: string, context: ValueContext): PaintValue | undefined =>
  parsePaint(chosen(text, context), context.color);
/** Without a preference, the scheme is light wherever that is offered. */
const scheme = (text: string): 'light' | 'dark' =>
  /\bdark\b/.test(text) && !/\blight\b/.test(text) ? 'dark' : 'light';
const fraction = (text: string): number | undefined => parseFraction(text) ?? parseFraction(plainNumber(text));
const fillRule = keyword('nonzero', 'evenodd');
/** The link in a `url()`, or an empty string for `none`. */
const link = (text: string): string | undefined => (text === 'none' ? '' : splitUrl(text)?.link);

/** One of several layers cannot be drawn. */
const maskLink = (text: string): string | undefined => (itemsOf(text).length > 1 ? undefined : link(text));

/** `translate`, `rotate` and `scale` are kept as the transform functions that they stand for. */
const asFunction =
  (name: string, mostArguments: number) =>
  (text: string): string | undefined => {
    const words = wordsOf(text);
    if (text === 'none') return '';
    return words.length > mostArguments ? undefined : `${name}${words.length === 3 ? '3d' : ''}(${words.join()})`;
  };

/** `rect(top, right, bottom, left)`, each of which is a distance in from that side of the viewport. */
function clipInsets(text: string, context: ValueContext): readonly number[] | null | undefined {
  if (text === 'auto') return null;
  const call = splitCall(text);
  const insets = call?.name === 'rect' ? parseLengths(call.argument.replaceAll('auto', '0'), context) : undefined;
  return insets?.length === 4 ? insets.map(({ value }) => value) : undefined;
}

function fontSize(text: string, context: ValueContext): number | undefined {
  if (text === 'larger') return context.fontSize * FONT_SIZE_STEP;
  if (text === 'smaller') return context.fontSize / FONT_SIZE_STEP;
  const length = parseLength(text, context);
  if (length === undefined) return FONT_SIZES.get(text.toLowerCase());
  return Math.max(0, lengthOf(length, context.fontSize));
}

/** A list with a negative length is a solid line. */
function dashes(text: string, context: ValueContext): readonly Length[] | undefined {
  const lengths = text === 'none' ? [] : parseLengths(text, context);
  return lengths?.some(({ value }) => value < 0) ? [] : lengths;
}

function miterLimit(text: string): number | undefined {
  const limit = parseNumber(plainNumber(text));
  return limit !== undefined && limit >= 1 ? limit : undefined;
}

function paintOrder(text: string): readonly PaintPart[] | undefined {
  const named = text === 'normal' ? [] : text.split(/\s+/).map(keyword(...PAINT_PARTS));
  const valid = new Set(named.filter((part) => part !== undefined));
  return valid.size === named.length ? [...new Set([...valid, ...PAINT_PARTS])] : undefined;
}

/** The region only promises how much of the background is read, but one without area is invalid. */
function enableBackground(text: string): 'accumulate' | 'new' | undefined {
  if (text === 'accumulate' || text === 'new') return text;
  const region = text.startsWith('new') ? parseNumbers(text.slice('new'.length)) : [];
  return region.length === 4 && region[2] > 0 && region[3] > 0 ? 'new' : undefined;
}

export const PROPERTIES = {
  colorScheme: cssOnly(inherited('light', scheme)),
  color: inherited(BLACK, colour),
  fontSize: inherited(MEDIUM_FONT_SIZE, fontSize),
  ...TEXT_PROPERTIES,

  display: own('inline', (text) => text.toLowerCase()),
  visibility: inherited('visible', keyword('visible', 'hidden', 'collapse')),
  overflow: own('visible', keyword('visible', 'hidden', 'scroll', 'auto', 'clip')),
  clip: own(null, clipInsets),
  transform: own('none', verbatim),
  translate: cssOnly(own('', asFunction('translate', 3))),
  rotate: cssOnly(own('', asFunction('rotate', 1))),
  scale: cssOnly(own('', asFunction('scale', 3))),
  transformOrigin: own<Origin | null>(null, parseOrigin),
  transformBox: cssOnly(own('view-box', keyword('view-box', 'fill-box', 'stroke-box', 'content-box', 'border-box'))),
  backgroundColor: cssOnly(own<Colour | null>(null, colour)),

  fill: inherited(BLACK, paint),
  fillOpacity: inherited(1, fraction),
  fillRule: inherited('nonzero', fillRule),
  stroke: inherited('none', paint),
  strokeOpacity: inherited(1, fraction),
  strokeWidth: inherited(userUnits(1), parseLength),
  strokeLinecap: inherited('butt', keyword('butt', 'round', 'square')),
  strokeLinejoin: inherited('miter', keyword('miter', 'miter-clip', 'round', 'bevel', 'arcs')),
  strokeMiterlimit: inherited(4, miterLimit),
  strokeDasharray: inherited([], dashes),
  strokeDashoffset: inherited(userUnits(0), parseLength),
  vectorEffect: own('none', keyword('none', 'non-scaling-stroke')),
  paintOrder: inherited(PAINT_PARTS, paintOrder),
  markerStart: inherited('', link),
  markerMid: inherited('', link),
  markerEnd: inherited('', link),
  shapeRendering: inherited('auto', keyword('auto', 'optimizeSpeed', 'crispEdges', 'geometricPrecision')),
  imageRendering: inherited(
    'auto',
    keyword('auto', 'optimizeQuality', 'smooth', 'high-quality', 'optimizeSpeed', 'crisp-edges', 'pixelated'),
  ),
  colorInterpolation: inherited('sRGB', keyword('auto', 'sRGB', 'linearRGB')),
  stopColor: own(BLACK, colour),
  stopOpacity: own(1, fraction),

  opacity: own(1, fraction),
  mixBlendMode: cssOnly(own('normal', keyword(...(Object.keys(BLEND_MODES) as BlendMode[])))),
  isolation: cssOnly(own('auto', keyword('auto', 'isolate'))),
  clipPath: own('none', verbatim),
  clipRule: inherited('nonzero', fillRule),
  mask: own('', maskLink),
  maskMode: cssOnly(own('match-source', keyword('match-source', 'luminance', 'alpha'))),
  maskType: own('luminance', keyword('luminance', 'alpha')),

  filter: own('none', verbatim),
  backdropFilter: cssOnly(own('none', verbatim)),
  enableBackground: own('accumulate', enableBackground),
  floodColor: own(BLACK, colour),
  floodOpacity: own(1, fraction),
  lightingColor: own([1, 1, 1, 1], colour),
  colorInterpolationFilters: inherited('linearRGB', keyword('auto', 'sRGB', 'linearRGB')),
};

const mask: Shorthand = (value) => [
  { name: 'mask', value },
  { name: 'mask-mode', value: /\s(alpha|luminance)\b/.exec(value)?.[1] ?? 'initial' },
];

const background: Shorthand = (text) => [
  { name: 'background-color', value: wordsOf(text).find((word) => parseColour(word, BLACK)) ?? 'initial' },
];

const PREFIXED = ['transform', 'transform-origin', 'clip-path', 'filter', 'backdrop-filter'];

/** The CSS properties that stand for others. */
export const SHORTHANDS = new Map<string, Shorthand>([
  ...TEXT_SHORTHANDS,
  ['marker', (value) => ['start', 'mid', 'end'].map((place) => ({ name: `marker-${place}`, value }))],
  ['mask', mask],
  ['-webkit-mask', mask],
  ['mask-image', aliasOf('mask')],
  ['-webkit-mask-image', aliasOf('mask')],
  ['background', background],
  ...PREFIXED.map((name) => [`-webkit-${name}`, aliasOf(name)] as const),
]);

/** Attributes that CSS can also set. */
export const GEOMETRY_PROPERTIES = new Set(['x', 'y', 'width', 'height', 'cx', 'cy', 'r', 'rx', 'ry', 'd']);

type Values = { readonly [Key in keyof typeof PROPERTIES]: (typeof PROPERTIES)[Key]['initial'] };

/** An element's computed style. */
export interface Style extends Values {
  readonly rootFontSize: number;
  readonly rootViewport: Size;
  readonly variables: Variables;
  /** What CSS sets of `GEOMETRY_PROPERTIES`. */
  readonly geometry: Readonly<Partial<Record<string, string>>> | undefined;
}
