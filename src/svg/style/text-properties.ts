// The properties that text reads, but for `font-size`, on which lengths depend.
import type { Settings } from '../../scene/text/typeface.js';
import { type Length, parseLength, userUnits } from '../values/lengths.js';
import { parseNumber } from '../values/scanner.js';
import type { Declaration } from './declarations.js';
import { cssOnly, inherited, keyword, own, type ValueContext } from './property.js';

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
  const value = /^normal$/i.test(text) ? 400 : /^bold$/i.test(text) ? 700 : (parseNumber(text) ?? 0);
  return value >= 1 && value <= 1000 ? value : undefined;
}

const stretch = (text: string): number | undefined =>
  text.endsWith('%') ? parseNumber(text.slice(0, -1)) : WIDTHS.get(text.toLowerCase());

const slantKeyword = keyword('normal', 'italic', 'oblique');
export const parseSlant = (text: string): ReturnType<typeof slantKeyword> => slantKeyword(text.split(' ')[0]);

/** Such as `"liga" off, "wght" 650`. */
function settings(text: string): Settings {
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

const decorations = (text: string): readonly Decoration[] =>
  DECORATIONS.filter((line) => text.split(/\s+/).includes(line));

const words = (text: string): readonly string[] => text.toLowerCase().split(/\s+/);

export const TEXT_PROPERTIES = {
  fontFamily: inherited([], parseFamilies),
  fontWeight: inherited<number>(400, weight),
  fontStretch: inherited(100, stretch),
  fontStyle: inherited('normal', parseSlant),
  fontVariant: inherited([], words),
  fontKerning: cssOnly(inherited('auto', keyword('auto', 'normal', 'none'))),
  fontOpticalSizing: inherited('auto', keyword('auto', 'none')),
  fontFeatureSettings: cssOnly(inherited({}, settings)),
  fontVariationSettings: inherited({}, settings),
  /** SVG 1.1's: zero turns the font's own kerning off. */
  kerning: inherited(true, (text): boolean => parseFloat(text) !== 0),
  letterSpacing: inherited(userUnits(0), spacing),
  wordSpacing: inherited(userUnits(0), spacing),
  textAnchor: inherited('start', keyword('start', 'middle', 'end')),
  textDecoration: own([], decorations),
  textTransform: cssOnly(inherited('none', keyword('none', 'uppercase', 'lowercase', 'capitalize'))),
  whiteSpace: inherited('normal', keyword('normal', 'nowrap', 'pre', 'pre-wrap', 'pre-line', 'break-spaces')),
  direction: inherited('ltr', keyword('ltr', 'rtl')),
  unicodeBidi: own('normal', keyword('normal', 'embed', 'isolate', 'plaintext', 'bidi-override', 'isolate-override')),
  writingMode: inherited(
    'horizontal-tb',
    keyword('horizontal-tb', 'lr', 'lr-tb', 'rl', 'rl-tb', 'tb', 'tb-rl', 'vertical-rl', 'vertical-lr'),
  ),
  textOrientation: cssOnly(inherited('mixed', keyword('mixed', 'upright', 'sideways'))),
  dominantBaseline: inherited('auto', baseline),
  alignmentBaseline: own('auto', baseline),
  baselineShift: own(userUnits(0), shift),
};

type Longhands = Omit<Declaration, 'important'>[];

const FONT_SIZE = String.raw`[\d.]+(?:[a-z]+|%)|(?:xx?-)?(?:small|large)|medium|smaller|larger`;
/** Keywords and a weight, the size, perhaps a line height, and the families. */
const FONT = new RegExp(String.raw`^((?:[\w-]+\s+)*?)(${FONT_SIZE})(?:\s*/\s*\S+)?\s+(.+)$`, 'is');
const RESET_BY_FONT = ['style', 'variant', 'weight', 'stretch'];

function font(text: string): Longhands {
  const all = (value: string, parts: string[]): Longhands => parts.map((part) => ({ name: `font-${part}`, value }));
  if (text === 'inherit') return all(text, [...RESET_BY_FONT, 'size', 'family']);
  const match = FONT.exec(text);
  if (match === null) return [];
  const [, keywords, size, family] = match;
  const named = words(keywords).filter((word) => word !== '' && word !== 'normal');
  return [
    ...all('initial', [...RESET_BY_FONT, 'kerning', 'feature-settings', 'variation-settings']),
    // Each longhand ignores the words that are not its own.
    ...named.flatMap((word) => all(word, word === 'small-caps' ? ['variant'] : ['style', 'weight', 'stretch'])),
    ...all(size, ['size']),
    ...all(family, ['family']),
  ];
}

export const TEXT_SHORTHANDS: [string, (text: string) => Longhands][] = [
  ['font', font],
  ['text-decoration-line', (value) => [{ name: 'text-decoration', value }]],
];
