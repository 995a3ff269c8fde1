// The properties that text reads, but for `font-size`, on which lengths depend.
import type { Settings } from '../../scene/text/typeface.js';
import { wordsOf } from '../values/calls.js';
import { type Length, lengthOf, parseAngle, parseLength, percentage, userUnits } from '../values/lengths.js';
import { plainNumber } from '../values/math.js';
import { parseNumber } from '../values/scanner.js';
import type { Shorthand } from './declarations.js';
import { aliasOf, cssOnly, inherited, keyword, own, type ValueContext, verbatim } from './property.js';
import { isUndrawn } from './undrawn.js';

const WIDTHS = new Map(
  Object.entries({
    'ultra-condensed': 50,
    'extra-condensed': 62.5,
    condensed: 75,
    narrower: 75,
    'semi-condensed': 87.5,
    normal: 100,
    'semi-expanded': 112.5,
    expanded: 125,
    wider: 125,
    'extra-expanded': 150,
    'ultra-expanded': 200,
  }),
);

const DECORATIONS = ['underline', 'overline', 'line-through'] as const;
export type Decoration = (typeof DECORATIONS)[number];

// prettier-ignore
const baseline = keyword(
  'auto', 'baseline', 'alphabetic', 'ideographic', 'middle', 'central', 'mathematical', 'hanging',
  'before-edge', 'text-before-edge', 'text-top', 'after-edge', 'text-after-edge', 'text-bottom',
  'use-script', 'reset-size',
);
export type Baseline = NonNullable<ReturnType<typeof baseline>>;

export function parseFamilies(text: string): readonly string[] {
  const names = text.match(/\s*"[^"]*"|\s*'[^']*'|[^,]+/g) ?? [];
  return names.map((name) => name.replace(/^\s*["']?|["']?\s*$/g, '').replace(/\s+/g, ' ')).filter(Boolean);
}

/** The relative weights are those of CSS Fonts 4, section 2.2.1. */
function weight(text: string, _context: ValueContext, parent: number): number | undefined {
  if (text === 'bolder') return parent < 350 ? 400 : parent < 550 ? 700 : Math.max(900, parent);
  if (text === 'lighter') return parent < 550 ? Math.min(100, parent) : parent < 750 ? 400 : 700;
  const value = /^normal$/i.test(text) ? 400 : /^bold$/i.test(text) ? 700 : (parseNumber(plainNumber(text)) ?? 0);
  return value >= 1 && value <= 1000 ? value : undefined;
}

export const parseStretch = (text: string): number | undefined =>
  text.endsWith('%') ? parseNumber(text.slice(0, -1)) : WIDTHS.get(text.toLowerCase());

const slantKeyword = keyword('normal', 'italic', 'oblique');
export const parseSlant = (text: string): ReturnType<typeof slantKeyword> => slantKeyword(text.split(' ')[0]);

/** Such as `"liga" off, "wght" 650`. */
export function parseSettings(text: string): Settings {
  const entries = Array.from(text.matchAll(/["'](.{4})["']\s*([^,\s]*)/g), ([, tag, value]) => [
    tag,
    parseNumber(value) ?? Number(value !== 'off'),
  ]);
  return Object.fromEntries(entries) as Settings;
}

const spacing = (text: string, context: ValueContext): Length | undefined =>
  text === 'normal' ? userUnits(0) : parseLength(text, context);

const shift = (text: string, context: ValueContext): Length | 'sub' | 'super' | undefined =>
  text === 'sub' || text === 'super' ? text : parseLength(text === 'baseline' ? '0' : text, context);

const words = (text: string): readonly string[] => text.toLowerCase().split(/\s+/);

/** Only solid lines are drawn. */
const decorations = (text: string): readonly Decoration[] | undefined =>
  isUndrawn('text-decoration', text) ? undefined : DECORATIONS.filter((line) => words(text).includes(line));

/** The height of an x that is wanted, in ems. Zero stands for the font's own. */
const sizeAdjust = (text: string): number | undefined =>
  /^(?:none|from-font)$/.test(text) ? 0 : parseNumber(text.replace('ex-height', ''));

/** SVG 1.1's angles, as the values of `text-orientation` that they have become. */
const glyphOrientation = (text: string): 'mixed' | 'upright' | 'sideways' | undefined =>
  text === 'auto' ? 'mixed' : parseAngle(text) === 0 ? 'upright' : parseAngle(text) === 90 ? 'sideways' : undefined;

/** A bare number is kept as a percentage, since it is inherited as a share of the font size. */
function lineHeight(text: string, context: ValueContext): Length | 'normal' | undefined {
  if (text === 'normal') return text;
  const factor = parseNumber(text);
  const length = parseLength(text, context);
  return factor === undefined ? length && userUnits(lengthOf(length, context.fontSize)) : percentage(100 * factor);
}

export const TEXT_PROPERTIES = {
  fontFamily: inherited([], parseFamilies),
  fontWeight: inherited<number>(400, weight),
  fontStretch: inherited(100, parseStretch),
  fontStyle: inherited('normal', parseSlant),
  fontVariant: inherited([], words),
  fontVariantLigatures: cssOnly(inherited([], words)),
  fontVariantCaps: cssOnly(inherited([], words)),
  fontVariantNumeric: cssOnly(inherited([], words)),
  fontVariantPosition: cssOnly(inherited([], words)),
  fontVariantEastAsian: cssOnly(inherited([], words)),
  fontSizeAdjust: inherited(0, sizeAdjust),
  fontKerning: cssOnly(inherited('auto', keyword('auto', 'normal', 'none'))),
  fontOpticalSizing: inherited('auto', keyword('auto', 'none')),
  fontFeatureSettings: cssOnly(inherited({}, parseSettings)),
  fontVariationSettings: inherited({}, parseSettings),
  /** SVG 1.1's: zero turns the font's own kerning off. */
  kerning: inherited(true, (text): boolean => parseFloat(text) !== 0),
  letterSpacing: inherited(userUnits(0), spacing),
  wordSpacing: inherited(userUnits(0), spacing),
  textAnchor: inherited('start', keyword('start', 'middle', 'end')),
  textDecoration: own([], decorations),
  textShadow: cssOnly(inherited('none', verbatim)),
  textTransform: cssOnly(inherited('none', keyword('none', 'uppercase', 'lowercase', 'capitalize'))),
  whiteSpace: inherited('normal', keyword('normal', 'nowrap', 'pre', 'pre-wrap', 'pre-line', 'break-spaces')),
  direction: inherited('ltr', keyword('ltr', 'rtl')),
  unicodeBidi: own('normal', keyword('normal', 'embed', 'isolate', 'plaintext', 'bidi-override', 'isolate-override')),
  writingMode: inherited(
    'horizontal-tb',
    keyword('horizontal-tb', 'lr', 'lr-tb', 'rl', 'rl-tb', 'tb', 'tb-rl', 'vertical-rl', 'vertical-lr'),
  ),
  textOrientation: cssOnly(inherited('mixed', keyword('mixed', 'upright', 'sideways'))),
  glyphOrientationVertical: inherited('mixed', glyphOrientation),
  dominantBaseline: inherited('auto', baseline),
  alignmentBaseline: own('auto', baseline),
  baselineShift: own(userUnits(0), shift),
  inlineSize: own(userUnits(0), parseLength),
  shapeInside: own('auto', verbatim),
  lineHeight: cssOnly(inherited('normal', lineHeight)),
  overflowWrap: cssOnly(inherited('normal', keyword('normal', 'break-word', 'anywhere'))),
  wordBreak: cssOnly(inherited('normal', keyword('normal', 'keep-all', 'break-word', 'break-all'))),
  textAlign: cssOnly(inherited('start', (text) => text.replace('-webkit-', ''))),
};

const FONT_SIZE = /^(?:[\d.]+(?:[a-z]+|%)|0|(?:x{1,3}-)?(?:small|large)|medium|smaller|larger|\w+\(.*\))$/is;
const VARIANTS = ['ligatures', 'caps', 'numeric', 'position', 'east-asian'].map((kind) => `variant-${kind}`);
const RESET_BY_FONT = [
  ...['style', 'variant', 'weight', 'stretch', 'size-adjust', 'kerning', 'feature-settings', 'variation-settings'],
  ...VARIANTS,
];

/** Keywords and a weight, the size, perhaps a line height, and the families. */
const font: Shorthand = (text) => {
  const all = (value: string, parts: string[]): ReturnType<Shorthand> =>
    parts.map((part) => ({ name: `font-${part}`, value }));
  if (/^(?:inherit|initial|unset|revert)$/.test(text)) {
    return [...all(text, [...RESET_BY_FONT, 'size', 'family']), { name: 'line-height', value: text }];
  }
  const parts = wordsOf(text.replace(/\s*\/\s*(?![^(]*\))/, ' / '));
  const at = parts.findIndex((word) => FONT_SIZE.test(word) && !word.endsWith('deg'));
  const hasHeight = parts[at + 1] === '/';
  const family = parts.slice(at + (hasHeight ? 3 : 1)).join(' ');
  if (at < 0 || family === '') return [];
  const named = parts.slice(0, at).filter((word) => word !== 'normal' && !word.endsWith('deg'));
  return [
    ...all('initial', RESET_BY_FONT),
    ...named.flatMap((word) => all(word, [partOfFont(word)])),
    ...all(parts[at], ['size']),
    ...all(family, ['family']),
    { name: 'line-height', value: hasHeight ? parts[at + 2] : 'initial' },
  ];
};

function partOfFont(word: string): string {
  if (word === 'small-caps') return 'variant';
  return parseSlant(word) ? 'style' : parseStretch(word) ? 'stretch' : 'weight';
}

const COLLAPSING: Partial<Record<string, string>> = {
  collapse: 'normal',
  preserve: 'pre-wrap',
  'preserve-breaks': 'pre-line',
};

export const TEXT_SHORTHANDS: [string, Shorthand][] = [
  ['font', font],
  ['word-wrap', aliasOf('overflow-wrap')],
  ['font-width', aliasOf('font-stretch')],
  ['text-decoration-line', aliasOf('text-decoration')],
  ['white-space-collapse', (text) => [{ name: 'white-space', value: COLLAPSING[text] ?? text }]],
];
