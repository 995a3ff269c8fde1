// A node that sets a line of text, with its baseline on the x axis.
import { translation } from '../affine.js';
import { BLACK, type Fill, isColour, type Stroke } from '../paint.js';
import { colourGlyph, type GlyphPainting } from '../text/colour-glyphs.js';
import type { FontBook, FontRequest } from '../text/font-book.js';
import { glyphNodes } from '../text/glyph-nodes.js';
import type { Direction, Setting } from '../text/runs.js';
import { shapeLine } from '../text/shaping.js';
import { Group } from './group.js';
import type { NodeOptions, SceneNode } from './node.js';
import { Shape } from './shape.js';

export interface TextStyle
  extends
    Partial<FontRequest>,
    Partial<Pick<Setting, 'size' | 'features' | 'language'>>,
    Pick<GlyphPainting, 'decodePng'> {
  /** From `loadFonts`. */
  readonly fonts: FontBook;
  /** The default is black, unless there is a stroke. */
  readonly fill?: Fill;
  readonly stroke?: Stroke;
  readonly direction?: Direction;
  /** The part of the line that lies at the origin. */
  readonly anchor?: Anchor;
}

export type Anchor = 'start' | 'middle' | 'end';

/** The share of a line that lies to the left of its anchor. */
export function shareBefore(anchor: Anchor, direction: Direction): number {
  return anchor === 'middle' ? 0.5 : Number((anchor === 'end') === (direction === 'ltr'));
}

/** Its children are its glyphs. Setting a character that no font has throws a RangeError, and changes nothing. */
export class Text extends Group {
  private line: { readonly text: string; readonly style: TextStyle; readonly advance: number };

  constructor(text: string, style: TextStyle, options?: NodeOptions) {
    super([], options);
    this.line = this.typeset(text, style);
  }

  get text(): string {
    return this.line.text;
  }

  set text(text: string) {
    this.line = this.typeset(text, this.style);
  }

  get style(): TextStyle {
    return this.line.style;
  }

  set style(style: TextStyle) {
    this.line = this.typeset(this.text, style);
  }

  /** The length of the line. */
  get advance(): number {
    return this.line.advance;
  }

  protected override pickContent(x: number, y: number, tolerance: number, asClip: boolean): SceneNode | undefined {
    return super.pickContent(x, y, tolerance, asClip) && this;
  }

  private typeset(given: string, style: TextStyle): Text['line'] {
    const { families = [], weight = 400, stretch = 100, slant = 'normal', variations, size = 16 } = style;
    const { stroke, fill = stroke ? undefined : { paint: BLACK }, direction = 'ltr', anchor = 'start' } = style;
    const fonts = style.fonts.stack({ families, weight, stretch, slant, variations });
    const setting = { fonts, size, features: style.features, language: style.language };
    const drop = (reason: string): never => {
      throw new RangeError(reason);
    };
    const text = given.replace(/\p{Cc}/gu, ' ');
    const clusters = shapeLine({ text, direction, settingAt: () => setting }, drop);

    const advance = clusters.reduce((sum, cluster) => sum + cluster.advance, 0);
    let x = -advance * shareBefore(anchor, direction);
    const placed = clusters.map((cluster) => {
      const transform = translation(x, 0);
      x += cluster.advance;
      return { cluster, transform };
    });
    const foreground = fill && isColour(fill.paint) ? fill.paint : BLACK;
    const nodes = glyphNodes(placed, {
      fill,
      hasStroke: stroke !== undefined,
      paint: (outline) => new Shape(outline, { fill, stroke }),
      picture: (font, glyph) => colourGlyph(font, glyph, { foreground, decodePng: style.decodePng, drop }),
    });
    for (const child of this.children) this.remove(child);
    for (const node of nodes) this.add(node);
    return { text: given, style, advance };
  }
}
