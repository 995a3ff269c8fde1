// A style in, the OpenType features that it asks for out.
import type { Settings } from '../../scene/text/typeface.js';
import type { Style } from '../style/properties.js';

const on = (...tags: string[]): Settings => Object.fromEntries(tags.map((tag) => [tag, 1]));
const NO_LIGATURES = { liga: 0, clig: 0 };

/** The words of `font-variant` and of its longhands, from CSS Fonts 4, section 6. */
const VARIANTS = new Map<string, Settings>(
  Object.entries({
    none: { ...NO_LIGATURES, calt: 0 },
    'no-common-ligatures': NO_LIGATURES,
    'no-contextual': { calt: 0 },
    'discretionary-ligatures': on('dlig'),
    'historical-ligatures': on('hlig'),
    'historical-forms': on('hist'),
    'small-caps': on('smcp'),
    'all-small-caps': on('smcp', 'c2sc'),
    'petite-caps': on('pcap', 'smcp'),
    'all-petite-caps': on('pcap', 'c2pc', 'smcp', 'c2sc'),
    unicase: on('unic'),
    'titling-caps': on('titl'),
    'lining-nums': on('lnum'),
    'oldstyle-nums': on('onum'),
    'proportional-nums': on('pnum'),
    'tabular-nums': on('tnum'),
    'diagonal-fractions': on('frac'),
    'stacked-fractions': on('afrc'),
    ordinal: on('ordn'),
    'slashed-zero': on('zero'),
    sub: on('subs'),
    super: on('sups'),
    jis78: on('jp78'),
    jis83: on('jp83'),
    jis90: on('jp90'),
    jis04: on('jp04'),
    simplified: on('smpl'),
    traditional: on('trad'),
    'full-width': on('fwid'),
    'proportional-width': on('pwid'),
    ruby: on('ruby'),
  }),
);

export function featuresOf(style: Style): Settings {
  const { fontVariantLigatures, fontVariantCaps, fontVariantNumeric, fontVariantPosition, fontVariantEastAsian } =
    style;
  const variants = style.fontVariant.concat(
    fontVariantLigatures,
    fontVariantCaps,
    fontVariantNumeric,
    fontVariantPosition,
    fontVariantEastAsian,
  );
  const features: Record<string, number> = {};
  for (const variant of variants) Object.assign(features, VARIANTS.get(variant));
  if (style.fontKerning === 'none' || !style.kerning) features.kern = 0;
  return Object.assign(features, style.letterSpacing.value !== 0 && NO_LIGATURES, style.fontFeatureSettings);
}
