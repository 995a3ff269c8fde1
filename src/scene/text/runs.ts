// A line of text in, runs out: stretches of one font, script and direction, in the order in which they are seen.
import type { FontStack } from './font-book.js';
import type { Font } from './font.js';
import { bidi } from './libraries.js';
import type { Settings } from './typeface.js';

export type Direction = 'ltr' | 'rtl';

export interface Setting {
  readonly fonts: FontStack;
  readonly size: number;
  /** How far its baseline is moved. Only a change of it matters here. */
  readonly shift?: number;
  readonly features?: Settings;
  readonly language?: string;
  /** Gives every character this direction, whatever its own. */
  readonly override?: Direction;
  /** Orders neighbouring characters that have it apart from the rest, in this direction or in that of their first letter. */
  readonly isolate?: Direction | 'auto';
  /** In a vertical line, which characters stand upright. A horizontal line has none. */
  readonly orientation?: 'mixed' | 'upright' | 'sideways';
}

export interface Line {
  readonly text: string;
  readonly direction: Direction;
  settingAt(index: number): Setting;
}

export interface Run {
  readonly start: number;
  end: number;
  readonly setting: Setting;
  readonly font: Font;
  /** The bidirectional embedding level: odd for right to left. */
  readonly level: number;
  readonly upright: boolean;
  /** The ISO 15924 code, if the script is one of `SCRIPTS`. */
  script: string | undefined;
  /** The characters whose size or baseline is not that of the one before. */
  readonly steps: number[];
}

/** Those that are often mixed. Any other is left for the shaper to recognise. */
const SCRIPTS = (
  'Latn Cyrl Grek Arab Hebr Hani Hira Kana Hang Deva Beng Guru Gujr Orya Taml Telu Knda Mlym Sinh Thai Laoo Tibt ' +
  'Mymr Khmr Syrc Thaa Nkoo Mong Adlm Armn Geor Ethi'
).split(' ');
const OTHER_SCRIPT = '';
const NO_SCRIPT = /^[\p{sc=Common}\p{sc=Inherited}]/u;
/** A flag, or a character with the marks, modifiers and joined pictures that one font must draw with it. */
const GRAPHEME = /\p{RI}{2}|[^](?:\u200d\p{ExtPict}|[\p{Gr_Ext}\p{Mc}\p{EMod}\u200d])*/gu;
/** Unicode's vertical orientation (UAX 50), by script and block. */
const UPRIGHT =
  /^[§©®±¼-¾×÷‖†‡‰※℃℉№℡∞∴∵\u2150-\u2189\u2460-\u24ff\u25a0-\u2767\u2776-\u2793\u2e80-\ua4cf\uf900-\ufaff\ufe10-\ufe4f\uff01-\uff60\uffe0-\uffe7\p{sc=Hang}\p{sc=Hani}\p{EPres}]/u;
/** Nothing before Hebrew runs from right to left. */
const MAY_REVERSE = /[\u0590-\uffff]/;
const ASTRAL = /[\u{10000}-\u{10ffff}]/gu;
const ASTRAL_RIGHT_TO_LEFT = /[\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;
/** Characters of the bidirectional classes L, R and ON. */
const STAND_INS = { ltr: 'a', rtl: '\u05d0', neutral: '!' } as const;
const ISOLATES = { ltr: '\u2066', rtl: '\u2067', auto: '\u2068', end: '\u2069' } as const;

const scripts = new Map<number | undefined, string | undefined>();

/** Told of a grapheme that no font has. If it returns, the primary font's box for a missing glyph is used. */
export type OnMissing = (reason: string, index: number) => void;

export function runsOf(line: Line, onMissing: OnMissing): Run[] {
  const levels = levelsOf(line);
  const runs: Run[] = [];
  let run: Run | undefined;
  let end = 0;
  for (const grapheme of line.text.match(GRAPHEME) ?? []) {
    const start = end;
    end += grapheme.length;
    const setting = line.settingAt(start);
    let font = setting.fonts.fontFor(grapheme);
    if (font === undefined && grapheme.trim() !== '') onMissing(describeMissing(grapheme, setting.fonts), start);
    font ??= setting.fonts.primary;
    if (font === undefined) continue;
    const level = levels?.[start] ?? 0;
    const upright = setting.orientation === 'upright' || (setting.orientation === 'mixed' && UPRIGHT.test(grapheme));
    const script = scriptOf(grapheme);
    if (
      run?.font === font &&
      shapesAlike(run.setting, setting) &&
      run.level === level &&
      run.upright === upright &&
      (script ?? run.script) === (run.script ?? script)
    ) {
      const { size, shift } = line.settingAt(start - 1);
      if (setting.size !== size || setting.shift !== shift) run.steps.push(start);
      run.end = end;
      run.script ??= script;
    } else {
      runs.push((run = { start, end, setting, font, level, upright, script, steps: [] }));
    }
  }
  return levels ? inVisualOrder(runs, 1) : runs;
}

function describeMissing(grapheme: string, { primary, request: { families } }: FontStack): string {
  if (primary === undefined) return `there is no font for ${families.length > 0 ? families.join(', ') : 'the text'}`;
  const code = (grapheme.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0');
  return `no font has the character '${grapheme}' (U+${code})`;
}

/** Letters kern and join across any other change: of size or of baseline too, but not of both, as in a subscript. */
function shapesAlike(a: Setting, b: Setting): boolean {
  if (a === b) return true;
  const isScript = a.size !== b.size && a.shift !== b.shift;
  return !isScript && a.language === b.language && JSON.stringify(a.features) === JSON.stringify(b.features);
}

function scriptOf(grapheme: string): string | undefined {
  const codePoint = grapheme.codePointAt(0);
  if (!scripts.has(codePoint)) {
    const isIn = (code: string): boolean => new RegExp(`^\\p{sc=${code}}`, 'u').test(grapheme);
    scripts.set(codePoint, NO_SCRIPT.test(grapheme) ? undefined : (SCRIPTS.find(isIn) ?? OTHER_SCRIPT));
  }
  return scripts.get(codePoint);
}

/** Undefined where everything runs from left to right. */
function levelsOf(line: Line): number[] | undefined {
  const { text, direction } = line;
  let isReversed = direction === 'rtl' || MAY_REVERSE.test(text);
  for (let at = 0; at < text.length && !isReversed; at++) {
    const { override, isolate } = line.settingAt(at);
    isReversed = override === 'rtl' || isolate === 'rtl';
  }
  if (!isReversed) return undefined;
  // The library classes UTF-16 units, so each half of a pair gets a stand-in.
  const units = text.replace(ASTRAL, (pair) =>
    STAND_INS[ASTRAL_RIGHT_TO_LEFT.test(pair) ? 'rtl' : /\p{L}/u.test(pair) ? 'ltr' : 'neutral'].repeat(2),
  );
  let classed = '';
  let open: Setting['isolate'];
  const places = units.split('').map((unit, at) => {
    const { override, isolate } = line.settingAt(at);
    if (isolate !== open) classed += (open ? ISOLATES.end : '') + (isolate ? ISOLATES[isolate] : '');
    open = isolate;
    classed += override ? STAND_INS[override] : unit;
    return classed.length - 1;
  });
  const { levels } = bidi.getEmbeddingLevels(classed, direction);
  return places.map((place) => levels[place]);
}

/** Rule L2 of the bidirectional algorithm: each sequence at a level or deeper is reversed, the deepest first. */
function inVisualOrder(runs: readonly Run[], level: number): Run[] {
  const sequences: Run[][] = [];
  for (const run of runs) {
    const last = sequences.at(-1);
    if (last && last[0].level >= level && run.level >= level) last.push(run);
    else sequences.push([run]);
  }
  return sequences.flatMap((part) => (part[0].level < level ? part : inVisualOrder(part, level + 1).reverse()));
}
