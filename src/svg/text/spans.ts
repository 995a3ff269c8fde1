// A `text` element in; out come its characters, with white space settled, and the tree of spans that they belong to.
import type { Instance } from '../convert/instance.js';
import { passesConditions } from '../convert/conditions.js';
import type { SvgElement } from '../document/element.js';
import type { Style } from '../style/properties.js';

export interface Span {
  readonly instance: Instance;
  readonly parent: Span | undefined;
  readonly children: Span[];
  /** Its characters, with those of the spans inside it, in UTF-16 units. */
  start: number;
  end: number;
}

export interface Content {
  readonly text: string;
  readonly root: Span;
  /** The innermost span of each UTF-16 unit. */
  readonly spanAt: readonly Span[];
  /** Each before those inside it. */
  readonly spans: readonly Span[];
}

const INLINE = new Set(['tspan', 'a', 'tref', 'altGlyph']);
/** Soft hyphens, joiners and Catalan's middle dot lie inside words, as does an apostrophe after a letter. */
const WORD_START = /(?<![\p{L}\p{M}\p{N}\p{Cf}_·]|\p{L}['’])\p{L}/gu;

export function contentOf(textElement: Instance): Content {
  let text = '';
  // Set at the start, and after a space that swallows those that follow.
  let swallows = true as boolean;
  const spanAt: Span[] = [];
  const spans: Span[] = [];

  const append = (given: string, span: Span): void => {
    const keeps = keepsSpaces(span.instance);
    let part = given.replace(keeps ? /[\t\n\r]/g : /[\t\n\r ]+/g, ' ');
    if (!keeps && swallows && part.startsWith(' ')) part = part.slice(1);
    if (part === '') return;
    swallows = !keeps && part.endsWith(' ');
    part = inCase(part, span.instance.style, text);
    text += part;
    for (let i = 0; i < part.length; i++) spanAt.push(span);
  };

  const visit = (instance: Instance, parent?: Span): Span => {
    const { element } = instance;
    const span: Span = { instance, parent, children: [], start: text.length, end: 0 };
    spans.push(span);
    const content = element.name === 'tref' ? [textOf(instance.followHref())] : element.content;
    for (const part of content ?? []) {
      if (typeof part === 'string') {
        append(part, span);
      } else if (INLINE.has(part.name) || (part.name === 'textPath' && (!parent || element.name === 'a'))) {
        const child = instance.child(part);
        if (child.style.display === 'none' || !passesConditions(child)) continue;
        child.checkStyle();
        span.children.push(visit(child, span));
      }
    }
    span.end = text.length;
    return span;
  };

  const root = visit(textElement);
  const { length } = swallows ? text.slice(0, -1) : text;
  for (const span of spans) [span.start, span.end] = [Math.min(span.start, length), Math.min(span.end, length)];
  return { text: text.slice(0, length), root, spanAt, spans };
}

/** An attribute that holds for everything inside the element that has it. */
export function nearestAttribute(element: SvgElement | undefined, name: string): string | undefined {
  return element && (element.attributes.get(name) ?? nearestAttribute(element.parent, name));
}

const textOf = (element: SvgElement | undefined): string => element?.text ?? '';

function keepsSpaces({ element, style: { whiteSpace } }: Instance): boolean {
  const isPre = whiteSpace === 'pre' || whiteSpace === 'pre-wrap' || whiteSpace === 'break-spaces';
  return isPre || nearestAttribute(element, 'xml:space') === 'preserve';
}

/** `earlier` is what the text follows. */
function inCase(text: string, { textTransform }: Style, earlier: string): string {
  if (textTransform === 'none') return text;
  if (textTransform === 'capitalize') {
    const before = earlier.slice(-2);
    const raised = (before + text).replace(WORD_START, (letter, at: number) =>
      at < before.length ? letter : letter.toUpperCase(),
    );
    return raised.slice(before.length);
  }
  return textTransform === 'uppercase' ? text.toUpperCase() : text.toLowerCase();
}
