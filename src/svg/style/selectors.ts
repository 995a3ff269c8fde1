// Selectors of any complexity, on css-select.
import { compile, type Options } from 'css-select';
import { type Selector, SelectorType } from 'css-what';
import type { SvgElement } from '../document/element.js';

const never = (): boolean => false;

/** Starts the name of an attribute that may have any prefix. No name in XML starts so. */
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

/** A selector that is invalid, or that names a pseudo-element, matches nothing. */
export function compileSelector(parts: Selector[]): (element: SvgElement) => boolean {
  try {
    return compile([parts.map(inAnyNamespace)], OPTIONS);
  } catch {
    return never;
  }
}

/** css-select refuses namespaces. They are passed over, as a picture seldom has one name in two of them. */
function inAnyNamespace(part: Selector): Selector {
  if (part.type === SelectorType.Pseudo && Array.isArray(part.data)) {
    return { ...part, data: part.data.map((parts) => parts.map(inAnyNamespace)) };
  }
  if (!('namespace' in part) || part.namespace === null) return part;
  if (part.type !== SelectorType.Attribute || part.namespace === '') return { ...part, namespace: null };
  return { ...part, namespace: null, name: ANY_PREFIX + part.name };
}

function valueOf({ attributes }: SvgElement, name: string): string | undefined {
  if (!name.startsWith(ANY_PREFIX)) return attributes.get(name);
  for (let i = 0; i < attributes.count; i++) {
    if (attributes.nameAt(i).replace(/^(?:.*:)?/, ANY_PREFIX) === name) return attributes.valueAt(i);
  }
  return undefined;
}
