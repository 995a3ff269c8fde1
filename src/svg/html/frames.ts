// What lies round a box's content: its margins, border and padding, and how those and its background are painted.
import { inflate, type Rect } from '../../scene/bounds.js';
import { FilterGraph } from '../../scene/filters/graph.js';
import { Geometry } from '../../scene/geometry.js';
import { Group } from '../../scene/nodes/group.js';
import type { SceneNode } from '../../scene/nodes/node.js';
import { Shape } from '../../scene/nodes/shape.js';
import { fittedRadii } from '../convert/basic-shapes.js';
import { applyEffects } from '../convert/effects.js';
import { Framed } from '../convert/framed.js';
import { applyFilters } from '../filters/property.js';
import { lengthOf, parseLength } from '../values/lengths.js';
import type { Box } from './boxes.js';
import { SIDES } from './longhands.js';

export type Sides = Record<(typeof SIDES)[number], number>;

/** Undefined for `auto`, and for a percentage of a whole that is not known. */
export function sizeOf({ css, instance }: Box, name: string, whole: number | undefined): number | undefined {
  const length = parseLength(css.get(name), instance.style);
  return length && (length.percent && whole === undefined ? undefined : lengthOf(length, whole ?? 0));
}

export function marginsOf(box: Box, width: number | undefined): Sides {
  return sidesOf((side) => (box.display === 'table-cell' ? 0 : (sizeOf(box, `margin-${side}`, width) ?? 0)));
}

/** The border and the padding together. */
export function insetsOf(box: Box, width: number | undefined): Sides {
  const border = box.border?.width ?? 0;
  return sidesOf((side) => border + (sizeOf(box, `padding-${side}`, width) ?? 0));
}

function sidesOf(lengthAt: (side: keyof Sides) => number): Sides {
  const [top, right, bottom, left] = SIDES.map(lengthAt);
  return { top, right, bottom, left };
}

/** The box's outline, or one that lies `inset` inside it. */
function outlineOf(box: Box, area: Rect, inset: number): Geometry {
  const [across, down] = [area.width, area.height].map((side) => sizeOf(box, 'border-radius', side) ?? 0);
  const [rx, ry] = fittedRadii(area, across, down);
  const { x, y, width, height } = inflate(area, -inset);
  return Geometry.rect(x, y, Math.max(0, width), Math.max(0, height), rx - inset, ry - inset);
}

/** The background, and then the border. */
export function frameOf(box: Box, area: Rect): Shape[] {
  const { backgroundColor, visibility } = box.instance.style;
  if (visibility !== 'visible') return [];
  const shapes = backgroundColor ? [new Shape(outlineOf(box, area, 0), { fill: { paint: backgroundColor } })] : [];
  if (box.border) shapes.push(new Shape(outlineOf(box, area, box.border.width / 2), { stroke: box.border }));
  return shapes;
}

export function clippedToBorder(box: Box, content: SceneNode, area: Rect): SceneNode {
  if (box.instance.style.overflow === 'visible') return content;
  return new Group([content], { clip: new Shape(outlineOf(box, area, box.border?.width ?? 0)) });
}

/** The content on the box's background and border, with its effects. */
export function framed(box: Box, content: SceneNode, area: Rect): SceneNode | undefined {
  const { instance } = box;
  const { backdropFilter, visibility } = instance.style;
  const layers = [...frameOf(box, area), clippedToBorder(box, content, area)];
  if (visibility === 'visible' && backdropFilter !== 'none') {
    // What lies beside the box is taken too, so that a blur does not fade at its edges.
    const filter = new FilterGraph({ kind: 'backdrop' }, inflate(area, Math.max(area.width, area.height)));
    const filtered = applyFilters(instance, new Group([], { filter }), () => area, backdropFilter);
    layers.unshift(new Group([filtered], { clip: new Shape(outlineOf(box, area, 0)) }));
  }
  return applyEffects(instance, new Framed(area, layers));
}
