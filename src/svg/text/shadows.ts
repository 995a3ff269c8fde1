// `text-shadow`, as a filter.
import { shadowOf } from '../../scene/filters/effects.js';
import { FilterGraph } from '../../scene/filters/graph.js';
import { Group } from '../../scene/nodes/group.js';
import type { SceneNode } from '../../scene/nodes/node.js';
import type { Style } from '../style/properties.js';
import { parseShadow } from '../filters/functions.js';
import { itemsOf } from '../values/calls.js';

/** The first shadow lies on top, and its blur radius is two deviations. One that is invalid voids them all. */
export function withShadows(nodes: SceneNode[], style: Style): SceneNode[] {
  if (style.textShadow === 'none') return nodes;
  const shadows = itemsOf(style.textShadow).map((item) => parseShadow(item, style));
  if (!shadows.every((shadow) => shadow !== undefined)) return nodes;
  const inputs = shadows
    .reverse()
    .map(({ deviation: { x, y }, ...shadow }) => shadowOf({ ...shadow, deviation: { x: x / 2, y: y / 2 } }));
  return [new Group(nodes, { filter: new FilterGraph({ kind: 'merge', inputs: [...inputs, 'source'] }) })];
}
