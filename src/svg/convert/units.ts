// Definitions whose coordinates are either user units or fractions of an element's bounding box.
import { hasArea, type Rect } from '../../scene/bounds.js';
import { type Axis, type Length, lengthOf, parseLength, percentage } from '../values/lengths.js';
import type { Instance } from './instance.js';
import type { AttributeReader } from './templates.js';

export type Units = 'userSpaceOnUse' | 'objectBoundingBox';

/** The defaults of x, y, width and height, in percent. */
export type DefaultRegion = readonly [x: number, y: number, width: number, height: number];

/** The default region of masks and filters. */
export const WITH_MARGIN: DefaultRegion = [-10, -10, 120, 120];

export function parseUnits(text: string | undefined, fallback: Units): Units {
  // Literals, which are quicker to compare than the text.
  return text === 'userSpaceOnUse' ? 'userSpaceOnUse' : text === 'objectBoundingBox' ? 'objectBoundingBox' : fallback;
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
