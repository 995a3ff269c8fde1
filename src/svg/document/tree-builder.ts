// Tags and text in, a tree of elements out. It resolves namespace prefixes, and indexes elements as they arrive.
import { type Place, SvgError } from '../errors.js';
import { LIMITS } from '../limits.js';
import { type Attribute, type Attributes, SvgElement } from './element.js';

const SVG = 'http://www.w3.org/2000/svg';
const XLINK = 'http://www.w3.org/1999/xlink';

/** Namespaces by prefix. Markup cut from a web page declares neither of these, and means them. */
type Namespaces = Readonly<Partial<Record<string, string>>>;
const ASSUMED: Namespaces = { '': SVG, xlink: XLINK };

const HOLDS_TEXT = new Set(['text', 'style', 'flowRoot', 'foreignObject']);

export interface Tree {
  readonly root: SvgElement;
  /** In document order. */
  readonly elements: readonly SvgElement[];
  /** The first element that has each id. */
  readonly ids: ReadonlyMap<string, SvgElement>;
  /** The style sheets that `<?xml-stylesheet?>` links to. */
  readonly sheetLinks: readonly string[];
}

export class TreeBuilder {
  readonly sheetLinks: string[] = [];
  private readonly elements: SvgElement[] = [];
  private readonly ids = new Map<string, SvgElement>();
  private readonly scopes: Namespaces[] = [ASSUMED];
  private current: SvgElement | undefined;

  constructor(private readonly file: string) {}

  /** Takes `attributes` over. */
  open(tagName: string, attributes: Attributes, { line, column }: Place): void {
    const { scopes, current: parent } = this;
    if (scopes.length > LIMITS.depth) {
      throw new SvgError(`elements are nested more than ${LIMITS.depth} deep`, this.file, { line, column });
    }
    const namespaces = resolveAttributes(attributes, scopes[scopes.length - 1]);
    const element = new SvgElement(resolveName(tagName, namespaces), attributes, parent, line, column);
    if (parent?.content ?? HOLDS_TEXT.has(element.name)) element.content = [];
    parent?.children.push(element);
    parent?.content?.push(element);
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
    const { elements, ids, sheetLinks } = this;
    const root = elements.at(0);
    if (root?.name !== 'svg') {
      throw new SvgError(`the root element must be <svg>${root ? `, not <${root.name}>` : ''}`, this.file, root);
    }
    return { root, elements, ids, sheetLinks };
  }
}

/** Gives XLink's `href` its plain name, and returns the namespaces that hold on the element. */
function resolveAttributes(attributes: Attributes, outer: Namespaces): Namespaces {
  let namespaces = outer;
  let link: Attribute | undefined;
  for (const { name, value } of attributes.list) {
    // Few names are long enough, and fewer have these letters, which are far quicker to test.
    if (name.length < 'xmlns'.length || (name[0] !== 'x' && name[name.length - 1] !== 'f')) continue;
    if (name.startsWith('xmlns')) namespaces = withPrefix(namespaces, name.slice('xmlns:'.length), value);
    else if (name.endsWith(':href')) link = { name, value };
  }
  if (link && namespaces[link.name.slice(0, -':href'.length)] === XLINK) attributes.add('href', link.value);
  return namespaces;
}

/** Most files declare only what is assumed, which keeps the literals that V8 compares by address. */
function withPrefix(namespaces: Namespaces, prefix: string, namespace: string): Namespaces {
  return namespaces[prefix] === namespace ? namespaces : { ...namespaces, [prefix]: namespace };
}

function resolveName(tagName: string, namespaces: Namespaces): string {
  const colon = tagName.indexOf(':');
  const namespace = namespaces[colon < 0 ? '' : tagName.slice(0, colon)];
  const name = tagName.slice(colon + 1);
  return namespace === SVG ? name : `{${namespace ?? ''}}${name}`;
}
