// The words of HTML, measured and drawn as SVG text in the style of their element.
import type { SceneNode } from '../../scene/nodes/node.js';
import type { FontBook } from '../../scene/text/font-book.js';
import type { Instance } from '../convert/instance.js';
import { Attributes } from '../document/attributes.js';
import { SvgElement } from '../document/element.js';
import { convertText } from '../text/convert.js';
import { Layout } from '../text/layout.js';
import { contentOf } from '../text/spans.js';
import { typographyOf } from '../text/typography.js';
import { lengthOf } from '../values/lengths.js';

/** How far something reaches from its baseline. */
export interface Reach {
  readonly above: number;
  readonly below: number;
}

/** HTML takes its colour from `color`, and none of the paint and alignment that it inherits from SVG. */
const AS_HTML = {
  fill: 'currentColor',
  'fill-opacity': '1',
  stroke: 'none',
  'text-anchor': 'start',
  'dominant-baseline': 'auto',
  'white-space': 'pre',
};
const FROM_THE_RIGHT = { ...AS_HTML, direction: 'rtl', 'text-anchor': 'end' };

export class Typesetter {
  constructor(private readonly book: FontBook) {}

  width(owner: Instance, text: string): number {
    const instance = textIn(owner, text);
    const layout = new Layout(contentOf(instance), this.book);
    const lastSpacing = instance.resolve(instance.style.letterSpacing, 'diagonal');
    return layout.letters.reduce((sum, { advance }) => sum + advance, lastSpacing);
  }

  /** Its left end is at the origin, on its baseline. */
  draw(owner: Instance, text: string, isRightToLeft: boolean): SceneNode | undefined {
    return convertText(textIn(owner, text, isRightToLeft ? FROM_THE_RIGHT : AS_HTML), this.book);
  }

  /** Of the letters, and of the line that they ask for. Browsers keep a font's extents to whole pixels. */
  reaches(owner: Instance): { letters: Reach; line: Reach } {
    const { fontSize, lineHeight } = owner.style;
    const { ascent, descent, lineGap } = typographyOf(owner, undefined, this.book, false).metrics;
    const [above, below, gap] = [ascent, -descent, lineGap].map((share) => Math.round(share * fontSize));
    const leading = lineHeight === 'normal' ? gap : lengthOf(lineHeight, fontSize) - above - below;
    const over = Math.floor(leading / 2);
    return { letters: { above, below }, line: { above: above + over, below: below + leading - over } };
  }
}

function textIn(owner: Instance, text: string, attributes = AS_HTML): Instance {
  const { element } = owner;
  const child = new SvgElement('text', Attributes.of(attributes), element, element.line, element.column);
  child.content = [text];
  return owner.child(child);
}
