// One face of a font file. Its names and style are read at once, its character map and its glyphs when they are needed.
import type * as HarfBuzz from 'harfbuzzjs';
import { BoundedCache } from './bounded-cache.js';
import { Font } from './font.js';
import { hb } from './libraries.js';
import { excerpt, faceOffsets, type ReadBytes, recordsOf, tablesOf, tagOf, viewOf } from './sfnt.js';

export type Slant = 'normal' | 'italic' | 'oblique';

export interface FontStyle {
  /** From 1 to 1000: 400 is regular, and 700 bold. */
  readonly weight: number;
  /** The width, as a percentage of the normal. */
  readonly stretch: number;
  readonly slant: Slant;
}

export type Range = readonly [least: number, most: number];
/** Values by the four-letter tag of a variation axis or of a feature. */
export type Settings = Readonly<Record<string, number>>;

/** One of each list. Without them HarfBuzz would still find a character's glyph, and then draw nothing for it. */
const NEEDED_TABLES = [['maxp'], ['glyf', 'CFF ', 'CFF2', 'CBDT', 'sbix', 'SVG ']];
/** The `name` table's family, typographic family, full name and PostScript name. */
const FAMILY_NAME_IDS = [1, 16];
const FACE_NAME_IDS = [4, 6];
/** Byte offsets in the OS/2 table, and the bits of its `selection`. */
const Os2 = { weight: 4, widthClass: 6, selection: 62, bytes: 64, italicBit: 1, obliqueBit: 512 } as const;
/** By the OS/2 table's width class, less one. */
const STRETCHES = [50, 62.5, 75, 87.5, 100, 112.5, 125, 150, 200];
const OBLIQUE_DEGREES = 14;
/** Each size of an optically sized face is an instance, so their number needs a bound. */
const MOST_INSTANCES = 64;

/** How a face's user has it differ from its file. */
export interface Tuning {
  /** The only ones that it may draw. */
  readonly codePoints?: readonly Range[];
  /** Of its glyphs and its metrics. */
  readonly scale?: number;
  readonly variations?: Settings;
  readonly features?: Settings;
  /** In ems, and positive. */
  readonly ascent?: number;
  readonly descent?: number;
  readonly lineGap?: number;
}

/** What a face is to be known by, in place of what its file says. */
export type Declared = Partial<Pick<Typeface, 'families' | 'names' | 'weights' | 'stretches' | 'slants' | 'tuning'>>;

export class Typeface {
  readonly families: readonly string[];
  /** The names of this one face, by which editors often ask for it. */
  readonly names: readonly string[];
  readonly weights: Range;
  readonly stretches: Range;
  readonly slants: readonly Slant[];
  readonly tuning: Tuning = {};
  /** The `SVG ` table, if there is one, from when the first instance is made. */
  svgTable: Uint8Array | undefined;
  private readonly axes: Readonly<Partial<Record<string, HarfBuzz.AxisInfo>>>;
  private readonly instances = new BoundedCache<Font>(MOST_INSTANCES);
  private readonly aliases = new BoundedCache<Typeface>(MOST_INSTANCES);
  private characterMap: HarfBuzz.Font | undefined;
  private whole: HarfBuzz.Face | undefined;

  private constructor(
    private readonly read: ReadBytes,
    private readonly start: number,
    private readonly index: number,
    declared?: Declared,
    /** The face whose copy of the file this one shares. */
    private readonly original?: Typeface,
  ) {
    const present = recordsOf(read, start).map(tagOf);
    for (const tags of NEEDED_TABLES) {
      if (!tags.some((tag) => present.includes(tag))) throw new Error(`it has no '${tags[0]}' table`);
    }
    const face = this.faceWith('fvar', 'name');
    const entries = face.listNames();
    const namesOf = (ids: number[]): string[] =>
      entries.filter(({ nameId }) => ids.includes(nameId)).map((name) => face.getName(name.nameId, name.language));
    this.families = namesOf(FAMILY_NAME_IDS);
    this.names = namesOf(FACE_NAME_IDS);
    this.axes = face.getAxisInfos();

    const os2 = new Uint8Array(Os2.bytes);
    os2.set(this.table('OS/2')?.subarray(0, Os2.bytes) ?? []);
    const field = (offset: number): number => viewOf(os2).getUint16(offset);
    const { wght, wdth, ital, slnt } = this.axes;
    this.weights = rangeOf(wght, field(Os2.weight) || 400);
    this.stretches = rangeOf(wdth, STRETCHES[field(Os2.widthClass) - 1] ?? 100);
    const selection = field(Os2.selection);
    const slant = selection & Os2.obliqueBit ? 'oblique' : selection & Os2.italicBit ? 'italic' : 'normal';
    this.slants = [slant, ...(ital ? (['italic'] as const) : []), ...(slnt ? (['oblique'] as const) : [])];
    Object.assign(this, declared);
  }

  /** Throws an Error that says why the file is not a font. */
  static allIn(read: ReadBytes, declared?: Declared): Typeface[] {
    try {
      return faceOffsets(read).map((start, index) => new Typeface(read, start, index, declared));
    } catch (cause) {
      throw cause instanceof RangeError ? new Error('it is cut short', { cause }) : cause;
    }
  }

  static allInBytes(bytes: Uint8Array, declared?: Declared): Typeface[] {
    return Typeface.allIn((offset, length) => bytes.subarray(offset, offset + length), declared);
  }

  /** The same face, known otherwise. They are kept, since only finalisers free HarfBuzz's memory. */
  redeclared(declared: Declared): Typeface {
    return this.aliases.get(
      JSON.stringify(declared),
      () => new Typeface(this.read, this.start, this.index, declared, this),
    );
  }

  /** Whether it may draw a character, if it has it. */
  admits(codePoint: number): boolean {
    return this.tuning.codePoints?.some(([least, most]) => codePoint >= least && codePoint <= most) ?? true;
  }

  has(codePoint: number): boolean {
    if (!this.admits(codePoint)) return false;
    this.characterMap ??= new hb.Font(this.faceWith('OS/2', 'cmap'));
    return Boolean(this.characterMap.nominalGlyph(codePoint));
  }

  /** The face with its variation axes, if it has any, set as near to the style as they go. `variations` overrides. */
  instance({ weight, stretch, slant }: FontStyle, variations: Settings = {}): Font {
    const ital = Number(slant === 'italic');
    const slnt = slant === 'normal' || (ital && this.axes.ital) ? 0 : -OBLIQUE_DEGREES;
    const wanted = Object.entries({
      wght: weight,
      wdth: stretch,
      ital,
      slnt,
      ...this.tuning.variations,
      ...variations,
    });
    const settings = wanted.filter(([tag]) => this.axes[tag]);
    return this.instances.get(settings.join(), () => new Font(this, this.load(), settings));
  }

  private load(): HarfBuzz.Face {
    if (this.whole) return this.whole;
    this.whole = this.original?.load() ?? new hb.Face(new hb.Blob(this.read(0, Infinity)), this.index);
    this.svgTable = this.original ? this.original.svgTable : this.table('SVG ');
    return this.whole;
  }

  /** HarfBuzz's `referenceTable` never lets go of the font, and gives a view that dies when its memory grows. */
  private table(tag: string): Uint8Array | undefined {
    return tablesOf(this.read, this.start, [tag]).at(0)?.data;
  }

  private faceWith(...tags: string[]): HarfBuzz.Face {
    return new hb.Face(new hb.Blob(excerpt(this.read, this.start, tags)));
  }
}

function rangeOf(axis: HarfBuzz.AxisInfo | undefined, fixed: number): Range {
  return axis ? [axis.min, axis.max] : [fixed, fixed];
}
