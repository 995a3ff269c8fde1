// The `filter` property: a list of links and CSS functions, each of which filters the result of the one before.
import type { Rect } from '../../scene/bounds.js';
import type { Filter } from '../../scene/filter.js';
import { FilterGraph } from '../../scene/filters/graph.js';
import { Group } from '../../scene/nodes/group.js';
import type { SceneNode } from '../../scene/nodes/node.js';
import type { Instance } from '../convert/instance.js';
import { hasUndrawnFunction } from '../style/undrawn.js';
import { splitCall } from '../values/calls.js';
import { splitUrl } from '../values/paints.js';
import { convertFilter } from './filter-element.js';
import { parseFilterFunction } from './functions.js';

/** SVG 1.1 has no filters on these, and its successors pass over every missing one. */
const SPANS = new Set(['tspan', 'tref', 'textPath']);

/** Links and filters. Undefined if any is invalid, which voids the whole list. */
function parseList(value: string, { style }: Instance): (string | Filter)[] | undefined {
  const list: (string | Filter)[] = [];
  for (let text = value; text !== '';) {
    const url = splitUrl(text);
    const call = url ? undefined : splitCall(text);
    const primitive = call && parseFilterFunction(call.name, call.argument, style);
    if (url) list.push(url.link);
    else if (primitive) list.push(new FilterGraph(primitive));
    else return undefined;
    text = (url ?? call)?.rest ?? '';
  }
  return list;
}

/**
 * Returns the node, or a group around it if there are several filters. A link that names no filter is passed over in a
 * list; by itself, it leaves nothing of the element, as SVG 1.1 has it.
 */
export function applyFilters(
  instance: Instance,
  content: SceneNode,
  bounds: () => Rect | undefined,
  value = instance.style.filter,
): SceneNode {
  const list = parseList(value, instance);
  if (list === undefined && hasUndrawnFunction(value)) instance.dropValue('filter', value);
  const isRequired = list?.length === 1 && !SPANS.has(instance.element.name);
  let node = content;
  for (const entry of list ?? []) {
    const filter = typeof entry === 'string' ? convertFilter(instance, entry, bounds, isRequired) : entry;
    if (filter === undefined) continue;
    // A hidden element's filter still paints.
    if (node.filter ?? !node.visible) node = new Group([node]);
    node.filter = filter;
  }
  return node;
}
