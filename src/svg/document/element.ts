// An element of an SVG document, with namespaces resolved.
import type { Place } from '../errors.js';
import type { Declaration } from '../style/declarations.js';

export type Attributes = Readonly<Partial<Record<string, string>>>;

/** What the name of an HTML element starts with. */
export const XHTML = '{http://www.w3.org/1999/xhtml}';
const HTML_STYLE = `${XHTML}style`;

export interface Attribute {
  readonly name: string;
  readonly value: string;
}

export class SvgElement implements Place {
  readonly children: SvgElement[] = [];
  /** The children with the text between them. Only the elements that show or read text have it. */
  content: (SvgElement | string)[] | undefined = undefined;
  /** What style sheets declare for it, weakest first. */
  matched: readonly Declaration[] | undefined = undefined;

  constructor(
    /** Without a prefix. An element of another namespace has `{namespace}` before its name, so nothing knows it. */
    readonly name: string,
    /** XLink's `href` is there as `href`, unless the element has SVG 2's too. */
    readonly attributes: Attributes,
    /** The same, as they were written. A list is far quicker to go through. */
    readonly attributeList: readonly Attribute[],
    readonly parent: SvgElement | undefined,
    readonly line: number,
    readonly column: number,
  ) {}

  /** The name in any namespace. */
  get localName(): string {
    return this.name.slice(this.name.indexOf('}') + 1);
  }

  /** All the text inside the element. */
  get text(): string {
    return this.content?.map((part) => (typeof part === 'string' ? part : part.text)).join('') ?? '';
  }
}

const NOTHING = Object.create(null) as object;

/** It inherits no names. V8 would keep an object without a prototype as a dictionary, which is slower. */
export function newAttributes(): Partial<Record<string, string>> {
  return Object.create(NOTHING) as Partial<Record<string, string>>;
}

export function listOf(attributes: Attributes): Attribute[] {
  return Object.entries(attributes).map(([name, value = '']) => ({ name, value }));
}

export function isSheet({ name }: SvgElement): boolean {
  return name === 'style' || name === HTML_STYLE;
}
