// A line in, clusters out: the groups of glyphs that move as one, from the line's left or top.
import type * as HarfBuzz from 'harfbuzzjs';
import { type Affine, multiply } from '../affine.js';
import type { Font } from './font.js';
import { hb } from './libraries.js';
import { type Line, type OnMissing, type Run, runsOf } from './runs.js';

export interface Glyph {
  readonly id: number;
  /** From the font's units to the cluster's, in which x runs along the line and y down across it. */
  readonly transform: Affine;
}

export interface Cluster {
  /** Of its first character in the line. */
  readonly index: number;
  readonly font: Font;
  readonly glyphs: Glyph[];
  advance: number;
  /** Whether it stands upright in a vertical line, centred on it, rather than on a baseline. */
  readonly upright: boolean;
  /** Whether its script joins its letters. */
  readonly cursive: boolean;
}

const CURSIVE_SCRIPTS = new Set<string | undefined>(['Arab', 'Syrc', 'Nkoo', 'Mong', 'Adlm']);
const UPRIGHT_FEATURES = { vert: 1, kern: 0, liga: 0 };
/** As many characters as the shaper looks at on either side of a run, in UTF-16 units. */
const CONTEXT = 10;
/** The shaper puts features on its own small stack, and throws on a language that is not ASCII. */
const MOST_FEATURES = 256;
const LANGUAGE_TAG = /^[\w-]{1,35}$/;
/** Of the font size, as browsers have them for a font that has none. */
const SMALL_CAPITALS = 0.7;

let buffer: HarfBuzz.Buffer | undefined;

export function shapeLine(line: Line, onMissing: OnMissing): Cluster[] {
  const clusters: Cluster[] = [];
  for (const run of runsOf(line, onMissing)) {
    const { font, upright } = run;
    const from = Math.max(0, run.start - CONTEXT);
    const context = line.text.slice(from, run.end + CONTEXT);
    const { smcp, c2sc } = run.setting.features ?? {};
    const lacksCapitals = Boolean(smcp) && !font.hasFeature('smcp');
    const letters = lacksCapitals ? inCapitals(context) : context;
    const shaped = shape(letters, run.start - from, run);
    const positions = shaped.getGlyphPositions();
    const cursive = CURSIVE_SCRIPTS.has(run.script);
    let cluster: Cluster | undefined;
    shaped.getGlyphInfos().forEach(({ codepoint: id, cluster: offset }, at) => {
      const index = from + offset;
      if (cluster?.index !== index)
        clusters.push((cluster = { index, font, glyphs: [], advance: 0, upright, cursive }));
      const isSmall = lacksCapitals && (Boolean(c2sc) || letters[offset] !== context[offset]);
      const scale = ((isSmall ? SMALL_CAPITALS : 1) * line.settingAt(index).size) / font.unitsPerEm;
      const { xAdvance, xOffset, yOffset } = positions[at];
      cluster.glyphs.push({
        id,
        transform: [scale, 0, 0, -scale, cluster.advance + xOffset * scale, -yOffset * scale],
      });
      cluster.advance += xAdvance * scale;
    });
  }
  return clusters.map((cluster) => (cluster.upright ? stoodUp(cluster, line.settingAt(cluster.index).size) : cluster));
}

/** A letter whose capital is longer stays as it is, so that each keeps its index. */
function inCapitals(text: string): string {
  return text.replace(/\p{Ll}/gu, (letter) =>
    letter.toUpperCase().length === letter.length ? letter.toUpperCase() : letter,
  );
}

/** Turned back against a vertical line, and centred in an em of it. This build of HarfBuzz has no vertical metrics. */
function stoodUp(cluster: Cluster, size: number): Cluster {
  const { ascent, descent } = cluster.font.metrics;
  const turn: Affine = [0, -1, 1, 0, (size * (1 + ascent + descent)) / 2, cluster.advance / 2];
  const glyphs = cluster.glyphs.map(({ id, transform }) => ({ id, transform: multiply(turn, transform) }));
  return { ...cluster, glyphs, advance: size };
}

function shape(context: string, offset: number, run: Run): HarfBuzz.Buffer {
  const { language } = run.setting;
  const features = {
    ...(run.upright && UPRIGHT_FEATURES),
    ...run.font.typeface.tuning.features,
    ...run.setting.features,
  };
  const { LTR, RTL } = hb.Direction;
  buffer ??= new hb.Buffer();
  buffer.clearContents();
  buffer.addText(context, offset, run.end - run.start);
  buffer.setDirection(run.level & 1 ? RTL : LTR);
  if (language && LANGUAGE_TAG.test(language)) buffer.setLanguage(language);
  if (run.script) buffer.setScript(run.script);
  else buffer.guessSegmentProperties();
  // A ligature would draw a letter at the size and height of the one before.
  const settings = run.steps.flatMap((index) => {
    const at = offset + index - run.start;
    return [new hb.Feature('liga', 0, at, at + 1), new hb.Feature('clig', 0, at, at + 1)];
  });
  for (const [tag, value] of Object.entries(features)) settings.push(new hb.Feature(tag, value));
  hb.shape(run.font.shaper, buffer, settings.slice(-MOST_FEATURES));
  return buffer;
}
