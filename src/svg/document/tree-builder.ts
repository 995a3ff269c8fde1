// Tags and text in, a tree of elements out. It resolves namespace prefixes, and indexes elements as they arrive.
import { type Place, SvgError } from '../errors.js';
import { LIMITS } from '../limits.js';
import { needsFunctions } from '../values/functions.js';
import type { Attributes } from './attributes.js';
import { SVG, SvgElement } from './element.js';
import { interned } from './names.js';

const XLINK = 'http://www.w3.org/1999/xlink';

/** Namespaces by prefix. Markup cut from a web page declares neither of these, and means them. */
type Namespaces = Readonly<Partial<Record<string, string>>>;
const ASSUMED: Namespaces = { '': SVG, xlink: XLINK };

const HOLDS_TEXT = new Set(['text', 'style', 'flowRoot', 'foreignObject']);

export interface Tree {
  readonly root: SvgElement;
  /** In document order. */
  readonly elements: readonly SvgElement[];
  /** Of all the elements. */
  readonly names: ReadonlySet<string>;
  /** Whether an attribute may have a function that `loadFunctions` must come before. */
  readonly needsFunctions: boolean;
  /** The first element that has each id. */
  readonly ids: ReadonlyMap<string, SvgElement>;
  /** The style sheets that `<?xml-stylesheet?>` links to. */
  readonly sheetLinks: readonly string[];
}

export class TreeBuilder {
  readonly sheetLinks: string[] = [];
  private readonly elements: SvgElement[] = [];
  private readonly names = new Set<string>();
  private needsFunctions = false;
  private readonly ids = new Map<string, SvgElement>();
  private readonly scopes: Namespaces[] = [ASSUMED];
  private current: SvgElement | undefined;

  constructor(private readonly file: string) {}

  /** Takes `attributes` over. */
  open(tagName: string, attributes: Attributes, place: Place): void {
    const { scopes, current: parent } = this;
    if (scopes.length > LIMITS.depth) this.refuse(`elements are nested more than ${LIMITS.depth} deep`, place);
    if (attributes.count > LIMITS.attributes)
      this.refuse(`an element has more than ${LIMITS.attributes} attributes`, place);
    const namespaces = namespacesOn(attributes, scopes[scopes.length - 1]);
    resolveHref(attributes, namespaces);
    const element = new SvgElement(resolveName(tagName, namespaces), attributes, parent, place.line, place.column);
    if (parent?.content ?? HOLDS_TEXT.has(element.name)) element.content = [];
    parent?.append(element);
    this.names.add(element.name);
    this.needsFunctions ||= hasRareFunction(attributes);
    const id = attributes.get('id');
    if (id !== undefined && !this.ids.has(id)) this.ids.set(id, element);
    this.elements.push(element);
    scopes.push(namespaces);
    this.current = element;
  }

  text(text: string): void {
    const { current } = this;
    // A `tref` can show the words of any element.
    if (current && !current.content && current.children.length === 0 && text.trim() !== '') current.content = [];
    const content = current?.content;
    if (content === undefined) return;
    const last = content.at(-1);
    if (typeof last === 'string') content[content.length - 1] = last + text;
    else content.push(text);
  }

  close(): void {
    this.scopes.pop();
    this.current = this.current?.parent;
  }

  finish(): Tree {
    const { elements, names, needsFunctions, ids, sheetLinks } = this;
    const root = elements.at(0);
    if (root?.name !== 'svg') this.refuse(`the root element must be <svg>${root ? `, not <${root.name}>` : ''}`, root);
    return { root, elements, names, needsFunctions, ids, sheetLinks };
  }

  private refuse(reason: string, place?: Place): never {
    throw new SvgError(reason, this.file, place);
  }
}

function namespacesOn(attributes: Attributes, outer: Namespaces): Namespaces {
  let namespaces = outer;
  for (let i = 0; i < attributes.count; i++) {
    const name = attributes.nameAt(i);
    // Few names pass the first two tests, which are far quicker.
    if (name.length >= 'xmlns'.length && name[1] === 'm' && name.startsWith('xmlns'))
      namespaces = withPrefix(namespaces, name.slice('xmlns:'.length), attributes.valueAt(i));
  }
  return namespaces;
}

/** Gives XLink's `href` its plain name, unless that is taken. */
function resolveHref(attributes: Attributes, namespaces: Namespaces): void {
  for (let i = 0; i < attributes.count; i++) {
    const name = attributes.nameAt(i);
    if (name[name.length - 1] !== 'f' || !name.endsWith(':href')) continue;
    const isXlink = namespaces[name.slice(0, -':href'.length)] === XLINK;
    if (isXlink && attributes.get('href') === undefined) attributes.rename(i, 'href');
  }
}

function hasRareFunction(attributes: Attributes): boolean {
  for (let i = 0; i < attributes.count; i++) {
    const name = attributes.nameAt(i);
    if (name !== 'd' && needsFunctions(attributes.valueAt(i)) && !name.endsWith('href')) return true;
  }
  return false;
}

/** Most files declare only what is assumed, which keeps the literals that V8 compares by address. */
function withPrefix(namespaces: Namespaces, prefix: string, namespace: string): Namespaces {
  return namespaces[prefix] === namespace ? namespaces : { ...namespaces, [prefix]: namespace };
}

function resolveName(tagName: string, namespaces: Namespaces): string {
  const colon = tagName.indexOf(':');
  const namespace = namespaces[colon < 0 ? '' : tagName.slice(0, colon)];
  const name = tagName.slice(colon + 1);
  return namespace === SVG ? interned(name) : `{${namespace ?? ''}}${name}`;
}
