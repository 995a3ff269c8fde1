// An element of an SVG document, with namespaces resolved.
import type { Geometry } from '../../scene/geometry.js';
import type { Place } from '../errors.js';
import type { ComputedStyle } from '../style/computed.js';
import type { Declaration } from '../style/declarations.js';

export type AttributeValues = Readonly<Partial<Record<string, string>>>;

/** What the name of an HTML element starts with. */
export const XHTML = '{http://www.w3.org/1999/xhtml}';
const HTML_STYLE = `${XHTML}style`;

export interface Attribute {
  readonly name: string;
  readonly value: string;
}

/** So few attributes are quicker to search than to index. */
const MOST_SEARCHED = 32;

export class Attributes {
  /** As they were written. Use `add` to add one. */
  readonly list: Attribute[] = [];
  private index: Map<string, string> | undefined = undefined;

  static of(values: AttributeValues): Attributes {
    const attributes = new Attributes();
    for (const [name, value = ''] of Object.entries(values)) attributes.add(name, value);
    return attributes;
  }

  get(name: string): string | undefined {
    const { list, index } = this;
    if (index) return index.get(name);
    for (let i = 0; i < list.length; i++) if (list[i].name === name) return list[i].value;
    return undefined;
  }

  /** Returns false, and changes nothing, if the name is taken. */
  add(name: string, value: string): boolean {
    if (this.get(name) !== undefined) return false;
    if (this.list.push({ name, value }) > MOST_SEARCHED) {
      this.index ??= new Map(this.list.map((attribute) => [attribute.name, attribute.value]));
      this.index.set(name, value);
    }
    return true;
  }
}

export class SvgElement implements Place {
  readonly children: SvgElement[] = [];
  /** The children with the text between them. Only the elements that show or read text have it. */
  content: (SvgElement | string)[] | undefined = undefined;
  /** What style sheets declare for it, weakest first. */
  matched: readonly Declaration[] | undefined = undefined;
  /** Its style as a definition has it, which inherits from its own ancestors. */
  styleInPlace: ComputedStyle | undefined = undefined;
  /** A path's data once it is read, so that one which is used many times is read and tessellated once. */
  outline: Geometry | undefined = undefined;

  constructor(
    /** Without a prefix. An element of another namespace has `{namespace}` before its name, so nothing knows it. */
    readonly name: string,
    /** XLink's `href` is there as `href`, unless the element has SVG 2's too. */
    readonly attributes: Attributes,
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

export function isSheet({ name }: SvgElement): boolean {
  return name === 'style' || name === HTML_STYLE;
}
