// Font matching, as in CSS Fonts 4, section 5: families and a style in, a font for each character out.
import { BoundedCache } from './bounded-cache.js';
import { candidatesFor, type GenericFamilies, standInsFor } from './families.js';
import type { Font } from './font.js';
import { loadTextLibraries } from './libraries.js';
import { type FontStyle, type Range, type Settings, type Slant, Typeface } from './typeface.js';

export interface FontRequest extends FontStyle {
  /** In order of preference. Where none has a character, any font that has it is used. */
  readonly families: readonly string[];
  readonly variations?: Settings;
}

export type FontBytes = Uint8Array | ArrayBuffer;

const SLANT_ORDER: Record<Slant, Slant[]> = {
  normal: ['normal', 'oblique', 'italic'],
  italic: ['italic', 'oblique', 'normal'],
  oblique: ['oblique', 'italic', 'normal'],
};
/** More than any difference of weight or of width. */
const WRONG_WAY = 1000;
/** An animated weight makes a new request for every frame. */
const MOST_STACKS = 256;
/** These need no glyph: the shaper hides them, or makes a space of them. */
const INVISIBLE = /[\p{Default_Ignorable_Code_Point}\p{White_Space}\p{Cc}]/gu;
const SPACE = 0x20;
const SHOWN_AS_EMOJI = /\p{Emoji_Presentation}(?!\ufe0e)|\ufe0f/u;

/** Faces, by family and by their own names. */
export class Shelf {
  private readonly byName = new Map<string, Typeface[]>();

  /** `standsIn` says whether its faces may be used for text that does not name them. */
  constructor(
    readonly faces: readonly Typeface[],
    readonly standsIn = true,
  ) {
    for (const face of faces) for (const family of face.families) this.file(family.toLowerCase(), face);
    const families = new Set(this.byName.keys());
    for (const face of faces) {
      for (const name of face.names) if (!families.has(name.toLowerCase())) this.file(name.toLowerCase(), face);
    }
  }

  named(name: string): readonly Typeface[] {
    return this.byName.get(name) ?? [];
  }

  private file(name: string, face: Typeface): void {
    this.byName.set(name, [...this.named(name), face]);
  }
}

/** The fonts that text can be set in. */
export class FontBook {
  private readonly stacks = new BoundedCache<FontStack>(MOST_STACKS);

  /** A shelf is not opened until those before it have failed. */
  constructor(
    private readonly shelves: readonly (() => Shelf)[],
    private readonly genericFamilies: GenericFamilies = {},
  ) {}

  stack(request: FontRequest): FontStack {
    return this.stacks.get(JSON.stringify(request), () => new FontStack(request, this));
  }

  /** The face that has this full or PostScript name, and then those of its family that are heavier or slanted. */
  facesNamed(name: string): Typeface[] {
    const wanted = name.toLowerCase();
    for (const open of this.shelves) {
      const shelf = open();
      const face = shelf.named(wanted).find(({ names }) => names.some((own) => own.toLowerCase() === wanted));
      if (face)
        return [face, ...shelf.named(face.families[0].toLowerCase()).filter((other) => emphasises(other, face))];
    }
    return [];
  }

  /** These faces come first, but only for text that names them. */
  withOwn(faces: readonly Typeface[]): FontBook {
    const shelf = new Shelf(faces, false);
    return new FontBook([() => shelf, ...this.shelves], this.genericFamilies);
  }

  /** Every face, in the order in which a request tries them. Some come more than once. */
  *facesFor(request: FontRequest, preferred: readonly string[]): Generator<Typeface> {
    for (const family of [...request.families, ...preferred]) {
      for (const shelf of this.shelves) yield* this.matches(shelf(), family, request);
    }
    for (const shelf of this.shelves) {
      if (!shelf().standsIn) continue;
      for (const family of standInsFor(request.families)) yield* this.matches(shelf(), family, request);
      yield* shelf().faces.toSorted(nearerTo(request));
    }
  }

  private *matches(shelf: Shelf, family: string, style: FontStyle): Generator<Typeface> {
    for (const name of candidatesFor(family, this.genericFamilies)) {
      // Several faces can be equally near, each with a part of the alphabet.
      const faces = shelf.named(name).toSorted(nearerTo(style));
      yield* faces.filter((face) => nearerTo(style)(face, faces[0]) === 0);
    }
  }
}

/** Reads TrueType and OpenType files, and collections of them, for `Text` nodes. */
export async function loadFonts(files: readonly FontBytes[], genericFamilies?: GenericFamilies): Promise<FontBook> {
  await loadTextLibraries();
  const shelf = new Shelf(files.flatMap((bytes) => Typeface.allInBytes(new Uint8Array(bytes))));
  return new FontBook([() => shelf], genericFamilies);
}

/** The fonts of one request. */
export class FontStack {
  /** It gives the text its metrics. There is none if the book is empty. */
  readonly primary: Font | undefined;
  private readonly fonts = new Map<string, Font | undefined>();

  constructor(
    readonly request: FontRequest,
    private readonly book: FontBook,
  ) {
    this.primary = this.first((face) => face.admits(SPACE));
  }

  /** The first font that has all of a grapheme, or failing that its composed form, or its first character. */
  fontFor(grapheme: string): Font | undefined {
    const { fonts } = this;
    if (!fonts.has(grapheme)) {
      const [base] = grapheme;
      fonts.set(grapheme, this.firstWith(grapheme) ?? (base === grapheme ? undefined : this.fontFor(base)));
    }
    return fonts.get(grapheme);
  }

  private firstWith(text: string): Font | undefined {
    const visible = text.replace(INVISIBLE, '');
    if (visible === '') return (text.trim() === '' ? this.first((face) => face.has(SPACE)) : undefined) ?? this.primary;
    const forms = [visible, visible.normalize()].map((form) =>
      Array.from(form, (letter) => letter.codePointAt(0) ?? 0),
    );
    const hasAForm = (face: Typeface): boolean => forms.some((form) => form.every((codePoint) => face.has(codePoint)));
    return this.first(hasAForm, SHOWN_AS_EMOJI.test(text) ? ['emoji'] : []);
  }

  private first(suits: (face: Typeface) => boolean, preferred: readonly string[] = []): Font | undefined {
    for (const face of this.book.facesFor(this.request, preferred)) {
      if (suits(face)) return face.instance(this.request, this.request.variations);
    }
    return undefined;
  }
}

function emphasises(face: Typeface, plain: Typeface): boolean {
  const extraWeight = face.weights[0] - plain.weights[0];
  const isSlanted = face.slants[0] !== 'normal' && plain.slants[0] === 'normal';
  return face.stretches[0] === plain.stretches[0] && (extraWeight > 0 || (extraWeight === 0 && isSlanted));
}

/** Puts the nearest face first: by width, then by slant, then by weight. */
function nearerTo({ stretch, slant, weight }: FontStyle): (a: Typeface, b: Typeface) => number {
  const widthCost = ({ stretches }: Typeface): number => cost(stretches, stretch, stretch > 100);
  const slantCost = ({ slants }: Typeface): number => SLANT_ORDER[slant].findIndex((other) => slants.includes(other));
  // From regular to medium, the heavier weights up to medium come first, and only then the lighter.
  const weightCost = ({ weights }: Typeface): number =>
    weight >= 400 && weights[0] >= weight && weights[0] <= 500
      ? (weights[0] - weight) / WRONG_WAY
      : cost(weights, weight, weight > 500);
  return (a, b) => widthCost(a) - widthCost(b) || slantCost(a) - slantCost(b) || weightCost(a) - weightCost(b);
}

function cost([least, most]: Range, wanted: number, prefersMore: boolean): number {
  const excess = Math.min(Math.max(wanted, least), most) - wanted;
  return Math.abs(excess) + (excess === 0 || excess > 0 === prefersMore ? 0 : WRONG_WAY);
}
