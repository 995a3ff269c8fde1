// Gradients, patterns and filters take what they leave unsaid from the definitions that they link to.
import type { SvgElement } from '../document/element.js';
import type { Instance } from './instance.js';

/** Reads an attribute of a definition, perhaps through the templates that it links to. */
export type AttributeReader = (name: string) => string | undefined;

/** Takes each attribute from the first of the elements that has it. */
export function readerOf(templates: readonly SvgElement[]): AttributeReader {
  return (name) => {
    for (const { attributes } of templates) {
      const text = attributes.get(name);
      if (text !== undefined) return text;
    }
    return undefined;
  };
}

/** A definition's element, and then those that it takes attributes and content from. They have one of these names. */
export function templatesOf(definition: Instance, ...names: string[]): SvgElement[] {
  if (definition.element.attributes.get('href') === undefined) return [definition.element];
  const chain = new Set([definition.element]);
  for (const element of chain) {
    const next = definition.followHref(element);
    if (next && names.includes(next.name)) chain.add(next);
  }
  return [...chain];
}
