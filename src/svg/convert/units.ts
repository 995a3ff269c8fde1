// Definitions whose coordinates are either user units or fractions of an element's bounding box.
import type { Rect } from '../../scene/bounds.js';
import type { SvgElement } from '../document/element.js';
import { type Axis, type Length, lengthOf, parseLength, percentage, type Size } from '../values/lengths.js';
import type { Instance } from './instance.js';

export type Units = 'userSpaceOnUse' | 'objectBoundingBox';

/** Reads an attribute of a definition, perhaps through the templates that it links to. */
export type AttributeReader = (name: string) => string | undefined;

/** The defaults of x, y, width and height, in percent. */
export type DefaultRegion = readonly [x: number, y: number, width: number, height: number];

/** The default region of masks and filters. */
export const WITH_MARGIN: DefaultRegion = [-10, -10, 120, 120];

/** Takes each attribute from the first of the elements that has it. */
export function readerOf(templates: readonly SvgElement[]): AttributeReader {
  return (name) => {
    for (const { attributes } of templates) if (attributes[name] !== undefined) return attributes[name];
    return undefined;
  };
}

/** A definition's element, and then those that it takes attributes and content from. They have one of these names. */
export function templatesOf(definition: Instance, ...names: string[]): SvgElement[] {
  const chain = new Set([definition.element]);
  for (const element of chain) {
    const next = definition.followHref(element);
    if (next && names.includes(next.name)) chain.add(next);
  }
  return [...chain];
}

export function parseUnits(text: string | undefined, fallback: Units): Units {
  return text === 'userSpaceOnUse' || text === 'objectBoundingBox' ? text : fallback;
}

export function atOrigin({ width, height }: Size): Rect {
  return { x: 0, y: 0, width, height };
}

export function hasArea(rect: Rect | undefined): rect is Rect {
  return rect !== undefined && rect.width > 0 && rect.height > 0;
}

/** In user units, or as a fraction of the bounding box. */
export function coordinate(definition: Instance, length: Length, axis: Axis, units: Units): number {
  if (units === 'userSpaceOnUse') return definition.resolve(length, axis);
  return lengthOf(length, 1);
}

/** The rectangle that x, y, width and height give, in user units. Undefined if it has no area. */
export function regionOf(
  definition: Instance,
  read: AttributeReader,
  defaults: DefaultRegion,
  units: Units,
  bounds: () => Rect | undefined,
): Rect | undefined {
  const [x, y, width, height] = ['x', 'y', 'width', 'height'].map((name, i) => {
    const length = parseLength(read(name), definition.style) ?? percentage(defaults[i]);
    return coordinate(definition, length, i % 2 === 0 ? 'x' : 'y', units);
  });
  const box = units === 'userSpaceOnUse' ? { x: 0, y: 0, width: 1, height: 1 } : bounds();
  const region = box && {
    x: box.x + x * box.width,
    y: box.y + y * box.height,
    width: width * box.width,
    height: height * box.height,
  };
  return hasArea(region) ? region : undefined;
}

/** Computes a value when it is first asked for, and only then. */
export function lazy<Value>(compute: () => Value): () => Value {
  let known: { readonly value: Value } | undefined;
  return () => (known ??= { value: compute() }).value;
}
