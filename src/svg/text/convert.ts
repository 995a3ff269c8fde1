// A `text` element in, scene nodes out: a group for each span, with its glyphs and its lines in their paints.
import { decodePng } from '../../codec/png-decode.js';
import { IDENTITY, multiply } from '../../scene/affine.js';
import { type Rect, transformRect, union } from '../../scene/bounds.js';
import type { Geometry } from '../../scene/geometry.js';
import { Group } from '../../scene/nodes/group.js';
import type { SceneNode } from '../../scene/nodes/node.js';
import { BLACK, isColour } from '../../scene/paint.js';
import { colourGlyph } from '../../scene/text/colour-glyphs.js';
import type { FontBook } from '../../scene/text/font-book.js';
import { glyphNodes, type Ink } from '../../scene/text/glyph-nodes.js';
import { loadTextLibraries } from '../../scene/text/libraries.js';
import { applyEffects } from '../convert/effects.js';
import type { Instance } from '../convert/instance.js';
import { fillOf } from '../convert/paints.js';
import { paintOutline } from '../convert/shapes.js';
import type { SvgDocument } from '../document/document.js';
import type { Decoration } from '../style/text-properties.js';
import { decoratorOf, lineAlong } from './decorations.js';
import { loadFontFaces } from './font-faces.js';
import { openFontBook } from './font-files.js';
import { Layout, type Letter } from './layout.js';
import { withShadows } from './shadows.js';
import { type Content, contentOf, type Span } from './spans.js';
import { svgGlyph } from './svg-glyphs.js';

/** What holds for shapes does not for glyphs. But they are the element itself, so they keep its `vector-effect`. */
const GLYPH_STYLE = {
  'fill-rule': 'nonzero',
  'clip-rule': 'nonzero',
  'shape-rendering': 'auto',
  'vector-effect': 'inherit',
};

/** The bounding box of text is that of its letters' cells, not of their outlines. */
class SpanGroup extends Group {
  readonly letters: Letter[] = [];
  private knownBounds: Rect | undefined;

  override outlineBounds(toOuter = IDENTITY): Rect | undefined {
    if (toOuter === IDENTITY && this.knownBounds) return this.knownBounds;
    let bounds: Rect | undefined;
    for (const { cluster, typography, transform } of this.letters) {
      const { ascent, descent } = typography.metrics;
      const height = (ascent - descent) * typography.setting.size;
      const y = cluster.upright ? -height / 2 : -ascent * typography.setting.size;
      bounds = union(bounds, transformRect({ x: 0, y, width: cluster.advance, height }, multiply(toOuter, transform)));
    }
    if (toOuter === IDENTITY) this.knownBounds = bounds;
    return bounds;
  }
}

export async function loadFontBook(document: SvgDocument): Promise<FontBook> {
  await loadTextLibraries();
  const installed = await openFontBook(document.options);
  return installed.withOwn(await loadFontFaces(document, installed));
}

export function convertText(instance: Instance, book: FontBook): SceneNode | undefined {
  const content = contentOf(instance);
  if (content.text.trim() === '') return undefined;
  const { letters, vertical } = new Layout(content, book);
  const groups = new Map(content.spans.map((span) => [span, new SpanGroup()]));
  const groupOf = (span: Span): SpanGroup => groups.get(span) as SpanGroup;
  for (const letter of letters) {
    for (let span: Span | undefined = letter.span; span; span = span.parent) groupOf(span).letters.push(letter);
  }
  const root = groupOf(content.root);
  const bounds = (): Rect | undefined => root.outlineBounds();

  checkWrapping(content, bounds, vertical);

  const fill = (span: Span): SpanGroup => {
    const group = groupOf(span);
    for (const part of partsOf(span, group.letters)) {
      if (Array.isArray(part)) {
        for (const node of paintLetters(part, bounds, vertical)) group.add(node);
      } else {
        const node = applyEffects(part.instance, fill(part));
        if (node) group.add(node).name = part.instance.element.attributes.get('id');
      }
    }
    return group;
  };
  return fill(content.root);
}

/** Lines are not wrapped. Editors that wrap them also give each line its own position, which is enough. */
function checkWrapping({ root, spans }: Content, bounds: () => Rect | undefined, vertical: boolean): void {
  const { instance } = root;
  const { inlineSize, shapeInside } = instance.style;
  const hasShape = shapeInside.includes('(');
  if (!hasShape && inlineSize.value <= 0) return;
  if (spans.some((span) => span !== root && span.instance.element.attributes.get(vertical ? 'x' : 'y'))) return;
  const length = bounds()?.[vertical ? 'height' : 'width'] ?? 0;
  if (hasShape || length > instance.resolve(inlineSize, vertical ? 'y' : 'x')) {
    instance.drop(`text cannot be wrapped by '${hasShape ? 'shape-inside' : 'inline-size'}'`);
  }
}

/** A span's children and its own stretches of letters between them, in the order in which they are written. */
function partsOf(span: Span, letters: readonly Letter[]): (Span | Letter[])[] {
  const { children } = span;
  const stretches = Array.from({ length: children.length + 1 }, (): Letter[] => []);
  let gap = 0;
  for (const letter of letters) {
    if (letter.span !== span) continue;
    while (gap > 0 && children[gap - 1].start > letter.index) gap--;
    while (gap < children.length && children[gap].start <= letter.index) gap++;
    stretches[gap].push(letter);
  }
  return stretches.flatMap((own, at) => [...(own.length > 0 ? [own] : []), ...children.slice(at, at + 1)]);
}

function paintLetters(letters: readonly Letter[], bounds: () => Rect | undefined, vertical: boolean): SceneNode[] {
  const [{ span }] = letters;
  const { instance } = span;
  if (instance.style.visibility !== 'visible' || instance.style.fontSize === 0) return [];
  const lineOf = (line: Decoration): SceneNode[] => {
    const decorator = decoratorOf(span, line);
    return decorator ? [inkOf(decorator, bounds).paint(lineAlong(letters, line, vertical))] : [];
  };
  const glyphs = glyphNodes(letters, inkOf(instance, bounds));
  return withShadows(lineOf('underline').concat(lineOf('overline'), glyphs, lineOf('line-through')), instance.style);
}

function inkOf(instance: Instance, bounds: () => Rect | undefined): Ink {
  const { style, surroundings } = instance;
  const fill = surroundings.clipping ? { paint: BLACK } : fillOf(instance, bounds);
  const foreground = fill && isColour(fill.paint) ? fill.paint : style.color;
  const drop = (reason: string): void => instance.drop(reason);
  return {
    fill: fill && { ...fill, rule: 'nonzero' },
    hasStroke: style.stroke !== 'none',
    paint: (outline: Geometry) => paintOutline(instance.restyled(GLYPH_STYLE), outline, bounds),
    picture: (font, glyph) =>
      fill && (colourGlyph(font, glyph, { foreground, decodePng, drop }) ?? svgGlyph(font, glyph, instance)),
  };
}
