// Underlines, overlines and lines through text, as outlines.
import { Geometry } from '../../scene/geometry.js';
import { joined } from '../../scene/text/glyph-nodes.js';
import type { Instance } from '../convert/instance.js';
import type { Decoration } from '../style/text-properties.js';
import type { Letter } from './layout.js';
import type { Span } from './spans.js';
import { heightOf } from './typography.js';

/** The element whose paint a line takes: the nearest that asks for it, or the `text` element for one outside that. */
export function decoratorOf(span: Span, line: Decoration): Instance | undefined {
  if (span.instance.style.textDecoration.includes(line)) return span.instance;
  if (span.parent) return decoratorOf(span.parent, line);
  for (let { outer } = span.instance; outer; outer = outer.outer) {
    if (outer.style.textDecoration.includes(line)) return span.instance;
  }
  return undefined;
}

/** A rectangle for each stretch of one span's letters that runs straight. */
export function lineAlong(letters: readonly Letter[], line: Decoration, vertical: boolean): Geometry {
  const { metrics, setting } = letters[0].typography;
  const { ascent, descent, underline, strikeout, thickness } = metrics;
  const central = heightOf('central', metrics);
  const heights = vertical
    ? { underline: descent, overline: ascent, 'line-through': central }
    : { underline, overline: ascent, 'line-through': strikeout };

  const stretches: { first: Letter; length: number }[] = [];
  for (const letter of letters) {
    const last = stretches.at(-1);
    if (last && letter.continues) last.length += letter.advance;
    else stretches.push({ first: letter, length: letter.advance });
  }
  const rectangles = stretches.map(({ first: { cluster, transform }, length }) => {
    const top = heights[line] - (cluster.upright ? central : 0) + thickness / 2;
    return Geometry.rect(0, -top * setting.size, length, thickness * setting.size).transformed(transform);
  });
  return joined(rectangles);
}
