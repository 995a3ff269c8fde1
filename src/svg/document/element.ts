// An element of an SVG document, with namespaces resolved.
import type { Geometry } from '../../scene/geometry.js';
import type { Place } from '../errors.js';
import type { ComputedStyle } from '../style/computed.js';
import type { Declaration } from '../style/declarations.js';
import type { Attributes } from './attributes.js';

export const SVG = 'http://www.w3.org/2000/svg';
/** What the name of an HTML element starts with. */
export const XHTML = '{http://www.w3.org/1999/xhtml}';
const HTML_STYLE = `${XHTML}style`;

const NO_CHILDREN: SvgElement[] = [];

export class SvgElement implements Place {
  private ownChildren = NO_CHILDREN;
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

  /** Use `append` to add one. */
  get children(): SvgElement[] {
    return this.ownChildren;
  }

  /** The name in any namespace. */
  get localName(): string {
    return this.name.slice(this.name.indexOf('}') + 1);
  }

  get namespace(): string {
    return this.name.startsWith('{') ? this.name.slice(1, this.name.indexOf('}')) : SVG;
  }

  /** All the text inside the element. */
  get text(): string {
    return this.content?.map((part) => (typeof part === 'string' ? part : part.text)).join('') ?? '';
  }

  append(child: SvgElement): void {
    if (this.ownChildren === NO_CHILDREN) this.ownChildren = [child];
    else this.ownChildren.push(child);
    this.content?.push(child);
  }
}

export function isSheet(name: string): boolean {
  return name === 'style' || name === HTML_STYLE;
}
