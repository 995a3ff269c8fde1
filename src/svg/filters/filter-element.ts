// `filter`, as a graph: its region, and its primitives with their inputs and subregions resolved.
import { hasArea, type Rect } from '../../scene/bounds.js';
import type { Filter } from '../../scene/filter.js';
import { FilterGraph } from '../../scene/filters/graph.js';
import type { Instance } from '../convert/instance.js';
import { readerOf, templatesOf } from '../convert/templates.js';
import { parseUnits, regionOf, WITH_MARGIN } from '../convert/units.js';
import { PrimitiveReader } from './primitive-reader.js';
import { PRIMITIVES } from './primitives.js';
import { Results, TRANSPARENCY } from './results.js';

/** It has no region, so its node is never drawn. */
const HIDES_ALL: Filter = { region: () => undefined, reach: { x: 0, y: 0 }, apply: ({ source }) => source };
const UNIT_SQUARE: Rect = { x: 0, y: 0, width: 1, height: 1 };

/** A filter that is already being followed does nothing, and so does a missing one unless it is `required`. */
export function convertFilter(
  filtered: Instance,
  link: string,
  bounds: () => Rect | undefined,
  required: boolean,
): Filter | undefined {
  const element = filtered.follow(link);
  if (element?.name !== 'filter') return required && link.trimStart().startsWith('#') ? HIDES_ALL : undefined;
  if (filtered.isWithin(element)) return undefined;
  const filter = filtered.definition(element);
  const templates = templatesOf(filter, 'filter');
  const read = readerOf(templates);
  const region = regionOf(filter, read, WITH_MARGIN, parseUnits(read('filterUnits'), 'objectBoundingBox'), bounds);
  const units = parseUnits(read('primitiveUnits'), 'userSpaceOnUse');
  const box = units === 'userSpaceOnUse' ? UNIT_SQUARE : bounds();
  const holder = templates.find(({ children }) => children.some(({ name }) => PRIMITIVES.has(name)));
  if (!region || !hasArea(box) || !holder) return HIDES_ALL;

  // Primitives count towards the limit on elements, though few become instances.
  filtered.document.ledger.instances += holder.children.length;
  const parent = filter.definition(holder);
  const results = new Results(filtered, bounds, region);
  for (const child of holder.children) {
    const convert = PRIMITIVES.get(child.name);
    if (convert === undefined) continue;
    const reader = new PrimitiveReader(parent, child, results, units, box);
    const primitive = convert(reader);
    const { subregion, space } = reader;
    const visible = primitive !== TRANSPARENCY && hasArea(subregion);
    results.add(
      child.attributes.get('result'),
      visible ? Object.assign(primitive, { region: subregion, space }) : TRANSPARENCY,
      subregion,
    );
  }
  return new FilterGraph(results.last.input, region);
}
