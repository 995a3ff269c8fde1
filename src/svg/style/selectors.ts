// Selectors of any complexity, on css-select.
import { compile, type Options } from 'css-select';
import type { Selector } from 'css-what';
import type { SvgElement } from '../document/element.js';

const never = (): boolean => false;

const OPTIONS: Options<SvgElement, SvgElement> = {
  xmlMode: true,
  relativeSelector: false,
  // Nobody interacts with a picture.
  pseudos: { focus: never, 'focus-within': never, 'focus-visible': never, target: never },
  adapter: {
    isTag: (_node): _node is SvgElement => true,
    getAttributeValue: ({ attributes }, name) => attributes.get(name),
    hasAttrib: ({ attributes }, name) => attributes.get(name) !== undefined,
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
    return compile([parts], OPTIONS);
  } catch {
    return never;
  }
}
