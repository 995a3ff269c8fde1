// What lies round a box's content: its margins, border and padding, and how those and its background are painted.
import { inflate, type Rect } from '../../scene/bounds.js';
import { FilterGraph } from '../../scene/filters/graph.js';
import { Geometry } from '../../scene/geometry.js';
import { Group } from '../../scene/nodes/group.js';
import type { SceneNode } from '../../scene/nodes/node.js';
import { Shape } from '../../scene/nodes/shape.js';
import { type Colour, TRANSPARENT } from '../../scene/paint.js';
import { fittedRadii } from '../convert/basic-shapes.js';
import { applyEffects } from '../convert/effects.js';
import { Framed } from '../convert/framed.js';
import { applyFilters } from '../filters/property.js';
import { colour } from '../style/properties.js';
import { wordsOf } from '../values/calls.js';
import { lengthOf, parseLength } from '../values/lengths.js';
import { type Box, SIDES } from './boxes.js';

export type Sides = Record<(typeof SIDES)[number], number>;

const MEDIUM_BORDER = 3;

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
  const border = borderOf(box)?.width ?? 0;
  return sidesOf((side) => border + (sizeOf(box, `padding-${side}`, width) ?? 0));
}

function sidesOf(lengthAt: (side: keyof Sides) => number): Sides {
  const [top, right, bottom, left] = SIDES.map(lengthAt);
  return { top, right, bottom, left };
}

function borderOf({ css, instance: { style } }: Box): { width: number; paint: Colour } | undefined {
  const words = wordsOf(css.get('border') ?? '');
  if (!words.includes('solid')) return undefined;
  const width =
    words.map((word) => parseLength(word, style)).find(Boolean)?.value ?? (words.includes('thin') ? 1 : MEDIUM_BORDER);
  return { width, paint: words.map((word) => colour(word, style)).find(Boolean) ?? style.color };
}

/** The content on the box's background and border, with its effects. */
export function framed(box: Box, content: SceneNode, area: Rect): SceneNode | undefined {
  const { instance } = box;
  const { backgroundColor, backdropFilter, overflow, visibility } = instance.style;
  const border = borderOf(box) ?? { width: 0, paint: TRANSPARENT };
  const [across, down] = [area.width, area.height].map((side) => sizeOf(box, 'border-radius', side) ?? 0);
  const [rx, ry] = fittedRadii(area, across, down);
  const outline = (inset: number): Geometry => {
    const { x, y, width, height } = inflate(area, -inset);
    return Geometry.rect(x, y, Math.max(0, width), Math.max(0, height), rx - inset, ry - inset);
  };

  const node = new Framed(area);
  if (visibility === 'visible') {
    if (backdropFilter !== 'none') {
      // What lies beside the box is taken too, so that a blur does not fade at its edges.
      const filter = new FilterGraph({ kind: 'backdrop' }, inflate(area, Math.max(area.width, area.height)));
      const filtered = applyFilters(instance, new Group([], { filter }), () => area, backdropFilter);
      node.add(new Group([filtered], { clip: new Shape(outline(0)) }));
    }
    if (backgroundColor) node.add(new Shape(outline(0), { fill: { paint: backgroundColor } }));
    if (border.width > 0) node.add(new Shape(outline(border.width / 2), { stroke: border }));
  }
  node.add(overflow === 'visible' ? content : new Group([content], { clip: new Shape(outline(border.width)) }));
  return applyEffects(instance, node);
}
