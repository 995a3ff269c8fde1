// Selectors of any complexity, on css-select.
import { compile, type Options } from 'css-select';
import { type Selector, SelectorType } from 'css-what';
import type { SvgElement } from '../document/element.js';

/** What `@namespace` rules have declared, by prefix. */
export type Namespaces = ReadonlyMap<string, string>;

const never = (): boolean => false;

/** Start the names of attributes that have any prefix, and any or none. No name in XML starts so. */
const SOME_PREFIX = '+:';
const ANY_PREFIX = '*:';

const OPTIONS: Options<SvgElement, SvgElement> = {
  xmlMode: true,
  relativeSelector: false,
  pseudos: {
    // Nobody interacts with a picture.
    focus: never,
    'focus-within': never,
    'focus-visible': never,
    target: never,
    defined: '*',
    namespace: (element, namespace) => element.namespace === namespace,
    dir: (_element, direction) => direction === 'ltr',
  },
  adapter: {
    isTag: (_node): _node is SvgElement => true,
    getAttributeValue: valueOf,
    hasAttrib: (element, name) => valueOf(element, name) !== undefined,
    getChildren: ({ children }) => children,
    getName: ({ localName }) => localName,
    getParent: ({ parent }) => parent ?? null,
    getSiblings: (element) => element.parent?.children ?? [element],
    getText: ({ text }) => text,
    removeSubsets: (elements) => elements,
  },
};

/** A selector that is invalid, or that names a pseudo-element, matches nothing. One with a prefix needs `namespaces`. */
export function compileSelector(parts: Selector[], namespaces?: Namespaces): (element: SvgElement) => boolean {
  try {
    return compile([namespaces ? withoutPrefixes(parts, namespaces) : parts], OPTIONS);
  } catch {
    return never;
  }
}

/** css-select refuses prefixes. An element's becomes a test, and an attribute's stands for any that it was written with. */
function withoutPrefixes(parts: Selector[], namespaces: Namespaces): Selector[] {
  return parts.flatMap<Selector>((part) => {
    if (part.type === SelectorType.Pseudo && Array.isArray(part.data)) {
      return { ...part, data: part.data.map((inner) => withoutPrefixes(inner, namespaces)) };
    }
    if (!('namespace' in part) || part.namespace === null) return part;
    const { namespace: prefix } = part;
    const plain = { ...part, namespace: null };
    if (plain.type === SelectorType.Attribute) {
      // XLink's `href` has lost its prefix.
      const start = prefix === '*' || plain.name === 'href' ? ANY_PREFIX : SOME_PREFIX;
      return prefix === '' ? plain : { ...plain, name: start + plain.name };
    }
    if (prefix === '*') return plain;
    return [plain, { type: SelectorType.Pseudo, name: 'namespace', data: namespaces.get(prefix) ?? '' }];
  });
}

function valueOf({ attributes }: SvgElement, name: string): string | undefined {
  if (!name.startsWith(ANY_PREFIX) && !name.startsWith(SOME_PREFIX)) return attributes.get(name);
  const suffix = name.slice(name.indexOf(':'));
  for (let i = 0; i < attributes.count; i++) if (attributes.nameAt(i).endsWith(suffix)) return attributes.valueAt(i);
  return name.startsWith(ANY_PREFIX) ? attributes.get(name.slice(ANY_PREFIX.length)) : undefined;
}
