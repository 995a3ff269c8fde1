// An element as it is drawn in one place: with its computed style, its viewport, and the way that led to it.
import { type Affine, IDENTITY, multiply } from '../../scene/affine.js';
import type { Rect, Size } from '../../scene/bounds.js';
import { Attributes, type AttributeValues } from '../document/attributes.js';
import type { SvgDocument } from '../document/document.js';
import { SvgElement } from '../document/element.js';
import { SvgError } from '../errors.js';
import { LIMITS } from '../limits.js';
import { computeStyle } from '../style/cascade.js';
import { type ComputedStyle, initialStyle } from '../style/computed.js';
import { type Declaration, substituteVariables } from '../style/declarations.js';
import { hasUndrawnFunction } from '../style/undrawn.js';
import { type Axis, type Length, parseLength, resolveLength } from '../values/lengths.js';

/** The element whose paints `context-fill` and `context-stroke` stand for: a `use`, or a shape that has markers. */
export interface PaintContext {
  readonly owner: Instance;
  bounds(): Rect | undefined;
}

/** What an instance hands down to those inside it, other than its style. */
export interface Surroundings {
  /** What percentages are of. */
  readonly viewport: Size;
  /** Inside a `clipPath`, where only outlines count. */
  readonly clipping: boolean;
  readonly paintContext: PaintContext | undefined;
}

const LONGEST_SHOWN = 100;
const SIZED_BY_CSS = new Set(['rect', 'circle', 'ellipse', 'image', 'foreignObject']);

/** As in browsers, a rule such as `svg { width: 100% }` leaves inner ones alone. */
function takesFromCss({ name, parent }: SvgElement, attribute: string): boolean {
  return !parent || SIZED_BY_CSS.has(name) || (name === 'use' && (attribute === 'x' || attribute === 'y'));
}

export class Instance {
  /** From this element's user space to that of the instance that led to it. Set before its content is converted. */
  transform = IDENTITY;
  private readonly depth: number;

  private constructor(
    readonly document: SvgDocument,
    readonly element: SvgElement,
    readonly style: ComputedStyle,
    readonly surroundings: Surroundings,
    /** The parent, or the element whose reference is being followed. */
    readonly outer: Instance | undefined,
  ) {
    this.depth = outer ? outer.depth + Number(outer.element !== element) : 1;
    if (this.depth > LIMITS.depth) this.refuse(`references are nested more than ${LIMITS.depth} deep`);
    document.ledger.instances++;
    this.requireRoomFor(0);
  }

  static root(document: SvgDocument, viewport: Size): Instance {
    const style = computeStyle(document.root, initialStyle(viewport, document.ledger.unsizedUnits));
    return new Instance(
      document,
      document.root,
      style,
      { viewport, clipping: false, paintContext: undefined },
      undefined,
    );
  }

  get viewport(): Size {
    return this.surroundings.viewport;
  }

  /** From this element's user space to the root's viewport. */
  get toRoot(): Affine {
    return this.outer ? multiply(this.outer.toRoot, this.transform) : this.transform;
  }

  /** An element that inherits from this one: its child, or what a `use` refers to. */
  child(element: SvgElement, document = this.document, defaults?: readonly Declaration[]): Instance {
    const style = computeStyle(element, this.style, defaults);
    return new Instance(document, element, style, this.surroundings, this);
  }

  /** An element that this one refers to, but that inherits from its own ancestors: a gradient, clip, filter and so on. */
  definition(element: SvgElement, changes?: Partial<Surroundings>): Instance {
    const surroundings = changes ? { ...this.surroundings, ...changes } : this.surroundings;
    return new Instance(this.document, element, this.styleInPlace(element), surroundings, this);
  }

  /** The same element, as its content sees it: through another transform, and perhaps in other surroundings. */
  inside(transform: Affine, changes?: Partial<Surroundings>): Instance {
    const inner = new Instance(this.document, this.element, this.style, { ...this.surroundings, ...changes }, this);
    inner.transform = transform;
    return inner;
  }

  /** The same element in the same place, as if inside a group that has these presentation attributes. */
  restyled(changes: AttributeValues): Instance {
    const style = computeStyle(new SvgElement('g', Attributes.of(changes), this.element, 0, 0), this.style);
    return new Instance(this.document, this.element, style, this.surroundings, this);
  }

  /** Whether `element` is on the way here, so that following a reference to it would never end. */
  isWithin(element: SvgElement): boolean {
    if (this.element !== element) return this.outer?.isWithin(element) ?? false;
    // Definitions that all lead to one another have factorially many ways round.
    const { ledger } = this.document;
    if (++ledger.cycles > LIMITS.cycles + ledger.elements)
      this.refuse(`references go round more than ${LIMITS.cycles} cycles`);
    return true;
  }

  /** The element that a link names. A link into another file is dropped. */
  follow(link: string | undefined): SvgElement | undefined {
    if (link && !link.trimStart().startsWith('#'))
      this.drop(`the link to '${link}' leaves the file, as only those of <image> and <use> may`);
    return this.document.elementAt(link);
  }

  /** The element that `href` names. A link without a fragment names none, whichever file it is to. */
  followHref({ attributes } = this.element): SvgElement | undefined {
    const href = attributes.get('href');
    return href?.includes('#') ? this.follow(href) : undefined;
  }

  /** An attribute, or the CSS geometry property that overrides it. */
  attribute(name: string): string | undefined {
    const css = this.style.geometry?.[name];
    return css !== undefined && takesFromCss(this.element, name) ? css : this.element.attributes.get(name);
  }

  /** An attribute in user units, or undefined if it is absent or invalid. */
  length(name: string, axis: Axis): number | undefined {
    const text = this.attribute(name);
    const length =
      parseLength(text, this.style) ?? (text?.includes('(') ? this.lengthWithFunctions(name, text) : undefined);
    return length && this.resolve(length, axis);
  }

  /** Drops whatever the style has that cannot be drawn. */
  checkStyle(): void {
    this.style.undrawn?.forEach((text, name) => this.dropValue(name, text));
  }

  /** For a property or an attribute whose value cannot be drawn. */
  dropValue(name: string, text: string): void {
    const shown = text.length > LONGEST_SHOWN ? `${text.slice(0, LONGEST_SHOWN)}...` : text;
    this.drop(`'${name}: ${shown}' cannot be drawn`);
  }

  resolve(length: Length, axis: Axis): number {
    return resolveLength(length, axis, this.surroundings.viewport);
  }

  /** For something visible that cannot be drawn. It throws, unless the caller is lenient. */
  drop(reason: string): void {
    this.document.drop(`<${this.element.localName}>: ${reason}`, this.element);
  }

  /** Throws if so many more elements would pass the limit. */
  requireRoomFor(count: number): void {
    const { instances, elements } = this.document.ledger;
    if (instances + count <= LIMITS.instances + 2 * elements) return;
    this.refuse(`references expand to more than ${LIMITS.instances} elements`);
  }

  private lengthWithFunctions(name: string, text: string): Length | undefined {
    const { style } = this;
    const length = parseLength(
      substituteVariables(text, (variable) => style.variables.get(variable)),
      style,
    );
    if (length === undefined && hasUndrawnFunction(text)) this.dropValue(name, text);
    return length;
  }

  private refuse(reason: string): never {
    throw new SvgError(reason, this.document.file, this.element);
  }

  private styleInPlace(element: SvgElement): ComputedStyle {
    const { rootViewport, unsizedUnits } = this.style;
    return (element.styleInPlace ??= computeStyle(
      element,
      element.parent ? this.styleInPlace(element.parent) : initialStyle(rootViewport, unsizedUnits),
    ));
  }
}
