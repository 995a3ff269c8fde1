// An outline with its fill, stroke and markers, in the order that `paint-order` gives.
import { Measure } from '../../geometry/measure.js';
import { invert } from '../../scene/affine.js';
import type { Rect } from '../../scene/bounds.js';
import type { Geometry } from '../../scene/geometry.js';
import { Group } from '../../scene/nodes/group.js';
import type { SceneNode } from '../../scene/nodes/node.js';
import { Shape } from '../../scene/nodes/shape.js';
import { BLACK, type Fill, type Stroke } from '../../scene/paint.js';
import { parseNumber } from '../values/scanner.js';
import type { Instance } from './instance.js';
import { lazy } from './lazy.js';
import { convertMarkers } from './markers.js';
import { outlineOf } from './outlines.js';
import { checkJoins, fillOf, strokeOf, transformedPaint } from './paints.js';

export function convertShape(instance: Instance): SceneNode | undefined {
  const geometry = outlineOf(instance);
  if (geometry?.hull === undefined) return undefined;
  const bounds = lazy(() => geometry.bounds());
  return paintOutline(instance, geometry, bounds, convertMarkers(instance, geometry, bounds));
}

/** `bounds` gives the box that bounding-box paints span. */
export function paintOutline(
  instance: Instance,
  geometry: Geometry,
  bounds: () => Rect | undefined,
  markers?: SceneNode,
): SceneNode {
  const { style, surroundings } = instance;
  const antialiased = style.shapeRendering !== 'crispEdges' && style.shapeRendering !== 'optimizeSpeed';
  const shape = (outline: Geometry, fill: Fill | undefined, stroke?: Stroke): Shape => {
    const node = new Shape(outline);
    node.fill = fill;
    node.stroke = stroke;
    node.antialiased = antialiased;
    // A hidden shape still counts in its group's bounding box.
    node.visible = style.visibility === 'visible';
    return node;
  };
  if (surroundings.clipping) return shape(geometry, { paint: BLACK, rule: style.clipRule });
  if (style.visibility !== 'visible') return shape(geometry, undefined);

  const fill = fillOf(instance, bounds);
  const stroke = calibrated(strokeOf(instance, bounds), instance, geometry);
  if (stroke) checkJoins(instance, geometry);
  const { paintOrder } = style;
  const fromRoot = stroke && style.vectorEffect === 'non-scaling-stroke' ? invert(instance.toRoot) : undefined;
  const fillsFirst = !fill || !stroke || paintOrder.indexOf('fill') < paintOrder.indexOf('stroke');
  if (!markers && !fromRoot && fillsFirst) return shape(geometry, fill, stroke);

  const parts = { fill: shape(geometry, fill), stroke: shape(geometry, undefined, stroke), markers };
  if (stroke && fromRoot) {
    const { toRoot } = instance;
    parts.stroke = shape(geometry.transformed(toRoot), undefined, {
      ...stroke,
      paint: transformedPaint(stroke.paint, toRoot),
    });
    parts.stroke.transform = fromRoot;
  }
  return new Group(paintOrder.flatMap((part) => parts[part] ?? []));
}

/** With `pathLength`, dashes are measured in the author's units along the outline. */
function calibrated(stroke: Stroke | undefined, { element }: Instance, geometry: Geometry): Stroke | undefined {
  if (!stroke?.dashes?.length) return stroke;
  const claimed = parseNumber(element.attributes.get('pathLength')) ?? 0;
  if (claimed <= 0) return stroke;
  const scale = new Measure(geometry).length(0, geometry.segmentCount) / claimed;
  return {
    ...stroke,
    dashes: stroke.dashes.map((length) => length * scale),
    dashOffset: (stroke.dashOffset ?? 0) * scale,
  };
}
