// What a span's style means for its letters: their setting, their spacing, and where their baseline lies.
import type { FontBook, FontStack } from '../../scene/text/font-book.js';
import type { Metrics } from '../../scene/text/font.js';
import type { Setting } from '../../scene/text/runs.js';
import type { Instance } from '../convert/instance.js';
import type { Style } from '../style/properties.js';
import type { Baseline } from '../style/text-properties.js';
import { lengthOf } from '../values/lengths.js';
import { featuresOf } from './features.js';
import { nearestAttribute } from './spans.js';

export interface Typography {
  readonly setting: Setting;
  /** Of the primary font. */
  readonly metrics: Metrics;
  readonly letterSpacing: number;
  readonly wordSpacing: number;
  /** The baseline that lies on the line, before any shift. */
  readonly alignment: Baseline;
  /** Downwards: the sum of `baseline-shift` over the span and those around it. */
  readonly shift: number;
  /** How far the alphabetic baseline lies below the line, with the shift. */
  readonly drop: number;
}

/** For lenient callers who have no font at all. */
const NO_METRICS: Metrics = {
  ...{ ascent: 0, descent: 0, lineGap: 0, xHeight: 0, subscript: 0, superscript: 0 },
  ...{ underline: 0, strikeout: 0, thickness: 0 },
};
/** As shares of the ascent, as browsers have them for a font without a baseline table. */
const HANGING = 0.8;
const MATHEMATICAL = 0.5;

/** Equal settings are one object, which makes them quick to compare. */
const knownSettings = (): Map<string, Setting> => new Map();

export function isVertical({ writingMode }: Style): boolean {
  return writingMode.startsWith('tb') || writingMode.startsWith('vertical');
}

export function typographyOf(
  instance: Instance,
  outer: Typography | undefined,
  book: FontBook,
  vertical: boolean,
): Typography {
  const { style } = instance;
  const { alignmentBaseline } = style;
  const letterSpacing = instance.resolve(style.letterSpacing, 'diagonal');
  const shift = outer ? outer.shift - riseOf(style, outer) : 0;
  const setting = settingOf(instance, outer?.setting, book, vertical, shift);
  const metrics = setting.fonts.primary?.metrics ?? NO_METRICS;
  const keepsOuter = outer !== undefined && style.dominantBaseline === instance.outer?.style.dominantBaseline;
  const dominant = keepsOuter ? outer.alignment : style.dominantBaseline;
  const alignment = alignmentBaseline === 'auto' || alignmentBaseline === 'baseline' ? dominant : alignmentBaseline;
  const drop = shift + setting.size * heightOf(vertical && alignment === 'auto' ? 'central' : alignment, metrics);
  const wordSpacing = instance.resolve(style.wordSpacing, 'diagonal');
  return { setting, metrics, letterSpacing, wordSpacing, alignment, shift, drop };
}

/** Where scripts lie is the choice of the font around them. */
function riseOf({ baselineShift, fontSize }: Style, { metrics, setting }: Typography): number {
  if (typeof baselineShift !== 'string') return lengthOf(baselineShift, fontSize);
  return (baselineShift === 'sub' ? metrics.subscript : metrics.superscript) * setting.size;
}

/** In ems above the alphabetic baseline. */
export function heightOf(baseline: Baseline, { ascent, descent, xHeight }: Metrics): number {
  switch (baseline) {
    case 'before-edge':
    case 'text-before-edge':
    case 'text-top':
      return ascent;
    case 'hanging':
      return HANGING * ascent;
    case 'mathematical':
      return MATHEMATICAL * ascent;
    case 'central':
      return (ascent + descent) / 2;
    case 'middle':
      return xHeight / 2;
    case 'after-edge':
    case 'text-after-edge':
    case 'text-bottom':
    case 'ideographic':
      return descent;
    default:
      return 0;
  }
}

function settingOf(
  { document, element, style }: Instance,
  outer: Setting | undefined,
  book: FontBook,
  vertical: boolean,
  shift: number,
): Setting {
  const { fontFamily: families, fontWeight: weight, fontStretch: stretch, fontStyle: slant, fontSize: size } = style;
  const variations = { ...(style.fontOpticalSizing === 'auto' && { opsz: size }), ...style.fontVariationSettings };
  const request = { families, weight, stretch, slant, variations };
  const rest = {
    size: style.fontSizeAdjust > 0 ? adjusted(size, style.fontSizeAdjust, book.stack(request)) : size,
    shift,
    features: featuresOf(style),
    language: nearestAttribute(element, 'xml:lang') ?? nearestAttribute(element, 'lang'),
    override: style.unicodeBidi.endsWith('override') ? style.direction : outer?.override,
    isolate: isolateOf(style) ?? outer?.isolate,
    orientation: vertical ? orientationOf(style) : undefined,
  };
  const known = document.cached(knownSettings);
  const key = JSON.stringify([request, rest]);
  const setting = known.get(key) ?? { fonts: book.stack(request), ...rest };
  known.set(key, setting);
  return setting;
}

/** The size at which the primary font's x is as high as `font-size-adjust` asks. */
function adjusted(size: number, xHeight: number, { primary }: FontStack): number {
  return primary?.metrics.xHeight ? (size * xHeight) / primary.metrics.xHeight : size;
}

/** An embedding differs from an isolate only in how it sways its neighbours. */
function isolateOf({ unicodeBidi, direction }: Style): Setting['isolate'] {
  if (unicodeBidi === 'plaintext') return 'auto';
  return unicodeBidi === 'embed' || unicodeBidi === 'isolate' ? direction : undefined;
}

function orientationOf({ textOrientation, glyphOrientationVertical }: Style): Setting['orientation'] {
  return textOrientation === 'mixed' ? glyphOrientationVertical : textOrientation;
}
