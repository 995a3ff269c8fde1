// `marker`: drawings at the vertices of an outline.
import { compose, IDENTITY, rotation, scalesOf, scaling, transformPoint, translation } from '../../scene/affine.js';
import { hasArea, type Rect } from '../../scene/bounds.js';
import type { Geometry } from '../../scene/geometry.js';
import { Group } from '../../scene/nodes/group.js';
import type { SceneNode } from '../../scene/nodes/node.js';
import { parseAngle } from '../values/lengths.js';
import { fitViewBox, parseViewBox } from '../values/view-box.js';
import { convertChildren } from './elements.js';
import type { Instance } from './instance.js';
import { clippedToViewport, referenceOf } from './structure.js';
import { directionAt, type Vertex, verticesOf } from './vertices.js';

const DEFAULT_SIDE = 3;

/** Markers are no part of a shape's bounding box. */
class Markers extends Group {
  override outlineBounds(): undefined {
    return undefined;
  }
}

export function convertMarkers(shape: Instance, geometry: Geometry, bounds: () => Rect | undefined): Group | undefined {
  const { markerStart, markerMid, markerEnd, visibility } = shape.style;
  if (markerStart + markerMid + markerEnd === '' || shape.surroundings.clipping || visibility !== 'visible')
    return undefined;
  const vertices = verticesOf(geometry);
  const markers = new Markers();
  const place = (link: string, at: Vertex[], isStart = false): void => {
    const element = shape.follow(link);
    if (element?.name !== 'marker' || shape.isWithin(element)) return;
    const marker = shape.definition(element, { paintContext: { owner: shape, bounds } });
    for (const vertex of at) {
      const node = convertMarker(marker, shape, vertex, isStart);
      if (node) markers.add(node);
    }
  };
  place(markerStart, vertices.slice(0, 1), true);
  place(markerMid, vertices.slice(1, -1));
  place(markerEnd, vertices.slice(-1));
  return markers;
}

/** In the shape's user units, even if the stroke does not scale with them. */
function strokeWidthOf(shape: Instance): number {
  const width = shape.resolve(shape.style.strokeWidth, 'diagonal');
  if (shape.style.vectorEffect === 'none') return width;
  const { x, y } = scalesOf(shape.toRoot);
  return (width * Math.SQRT2) / Math.hypot(x, y);
}

function convertMarker(marker: Instance, shape: Instance, vertex: Vertex, isStart: boolean): SceneNode | undefined {
  const orient = marker.element.attributes.get('orient');
  const markerUnits = marker.element.attributes.get('markerUnits');
  const preserveAspectRatio = marker.element.attributes.get('preserveAspectRatio');
  const width = marker.length('markerWidth', 'x') ?? DEFAULT_SIDE;
  const height = marker.length('markerHeight', 'y') ?? DEFAULT_SIDE;
  const viewport = { x: 0, y: 0, width, height };
  const viewBox = parseViewBox(marker.attribute('viewBox'));
  if (!hasArea(viewport) || (viewBox && !hasArea(viewBox))) return undefined;

  const fit = viewBox ? fitViewBox(viewBox, viewport, preserveAspectRatio) : IDENTITY;
  const box = viewBox ?? viewport;
  const anchor = transformPoint(fit, referenceOf(marker, 'x', box) ?? 0, referenceOf(marker, 'y', box) ?? 0);
  const reverses = orient === 'auto-start-reverse';
  const angle =
    orient === 'auto' || reverses ? directionAt(vertex) + (reverses && isStart ? 180 : 0) : parseAngle(orient);
  const scale = markerUnits === 'userSpaceOnUse' ? 1 : strokeWidthOf(shape);
  const placement = compose(
    translation(vertex.x, vertex.y),
    rotation(angle ?? 0),
    scaling(scale),
    translation(-anchor.x, -anchor.y),
  );

  const content = convertChildren(marker.inside(compose(placement, fit)));
  content.transform = fit;
  const node = clippedToViewport(marker, content, viewport);
  node.transform = placement;
  node.opacity = marker.style.opacity;
  return node;
}
