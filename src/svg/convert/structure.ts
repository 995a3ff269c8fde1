// The elements that arrange others: `svg`, `symbol`, `use` and `switch`.
import { type Affine, IDENTITY, transformPoint, translation } from '../../scene/affine.js';
import { atOrigin, hasArea, type Rect } from '../../scene/bounds.js';
import { Geometry } from '../../scene/geometry.js';
import { Group } from '../../scene/nodes/group.js';
import type { SceneNode } from '../../scene/nodes/node.js';
import { Shape } from '../../scene/nodes/shape.js';
import { SvgDocument } from '../document/document.js';
import type { SvgElement } from '../document/element.js';
import { LIMITS } from '../limits.js';
import { fitViewBox, parseViewBox } from '../values/view-box.js';
import { canClip } from './clips.js';
import { passesConditions } from './conditions.js';
import { convertChildren, convertElement } from './elements.js';
import { linkedBy } from './images.js';
import type { Instance } from './instance.js';
import { lazy } from './lazy.js';
import { OUTLINES } from './outlines.js';

const CONTAINERS_AND_CONTENT = new Set(['g', 'a', 'use', 'svg', 'switch', 'text', 'image', 'foreignObject']);

export function rectangle({ x, y, width, height }: Rect): Shape {
  return new Shape(Geometry.rect(x, y, width, height));
}

/** A group around the content, which clips it unless the element's `overflow` lets it show. */
export function clippedToViewport(instance: Instance, content: SceneNode, viewport: Rect): Group {
  const group = new Group([content]);
  const { overflow } = instance.style;
  if (overflow !== 'visible' && overflow !== 'auto') group.clip = clipOf(instance, viewport);
  return group;
}

/** A viewport, less what the `clip` property takes from its sides. */
export function clipOf({ style: { clip } }: Instance, viewport: Rect): Shape {
  if (clip === null) return rectangle(viewport);
  const [top, right, bottom, left] = clip;
  const [width, height] = [Math.max(0, viewport.width - left - right), Math.max(0, viewport.height - top - bottom)];
  return rectangle({ x: viewport.x + left, y: viewport.y + top, width, height });
}

const SHARES = new Map(Object.entries({ left: 0, top: 0, center: 0.5, right: 1, bottom: 1 }));

/** The `refX` or `refY` of a marker or a symbol, whose content spans `box`. */
export function referenceOf(instance: Instance, axis: 'x' | 'y', box: Rect): number | undefined {
  const name = axis === 'x' ? 'refX' : 'refY';
  const share = SHARES.get(instance.attribute(name) ?? '');
  return share === undefined
    ? instance.length(name, axis)
    : box[axis] + share * (axis === 'x' ? box.width : box.height);
}

/** An `svg` or a `symbol`. The `use` that draws it may set its size. */
export function convertNestedSvg(svg: Instance, use?: Instance): SceneNode | undefined {
  const viewport = {
    x: svg.length('x', 'x') ?? 0,
    y: svg.length('y', 'y') ?? 0,
    width: use?.length('width', 'x') ?? svg.length('width', 'x') ?? svg.viewport.width,
    height: use?.length('height', 'y') ?? svg.length('height', 'y') ?? svg.viewport.height,
  };
  const content = convertViewport(svg, viewport);
  if (content === undefined) return undefined;
  const clipped = clippedToViewport(svg, content, viewport);
  if (svg.element.name === 'symbol') clipped.transform = anchoring(svg, content.transform, viewport);
  return new Group([clipped]);
}

/** Moves a symbol's reference point, if it has one, to the corner of its viewport. */
function anchoring(symbol: Instance, fit: Affine, viewport: Rect): Affine {
  const box = parseViewBox(symbol.attribute('viewBox')) ?? atOrigin(viewport);
  const [x, y] = [referenceOf(symbol, 'x', box), referenceOf(symbol, 'y', box)];
  if (x === undefined && y === undefined) return IDENTITY;
  const anchor = transformPoint(fit, x ?? 0, y ?? 0);
  return translation(x === undefined ? 0 : viewport.x - anchor.x, y === undefined ? 0 : viewport.y - anchor.y);
}

/** The children of an element that starts a viewport, fitted into it. */
export function convertViewport(svg: Instance, viewport: Rect): Group | undefined {
  const viewBox = parseViewBox(svg.attribute('viewBox'));
  if (!hasArea(viewport) || (viewBox && !hasArea(viewBox))) return undefined;
  const fit: Affine = viewBox
    ? fitViewBox(viewBox, viewport, svg.attribute('preserveAspectRatio'))
    : translation(viewport.x, viewport.y);
  const { width, height } = viewBox ?? viewport;
  const content = convertChildren(svg.inside(fit, { viewport: { width, height } }));
  content.transform = fit;
  return content;
}

/** Where a `use` puts what it refers to. Its effects move too. */
export function offsetOf(use: Instance): Affine {
  return translation(use.length('x', 'x') ?? 0, use.length('y', 'y') ?? 0);
}

/** It may lie in another file. A link to a whole file stands for its root. */
function targetOf(use: Instance): { document: SvgDocument; target: SvgElement | undefined } {
  const href = use.element.attributes.get('href') ?? '';
  const linked = linkedBy(use);
  if (!(linked instanceof SvgDocument)) return { document: use.document, target: use.document.elementAt(href) };
  const fragment = /#.*/.exec(href)?.[0];
  return { document: linked, target: fragment ? linked.elementAt(fragment) : linked.root };
}

const expandedCounts = (): Map<SvgElement, number> => new Map();

/** The elements that drawing one can come to through `use`. It lets a vast expansion be refused before it begins. */
function expandedCount(element: SvgElement, document: SvgDocument, depth = 0): number {
  const counts = document.cached(expandedCounts);
  let count = counts.get(element);
  if (count !== undefined || depth > LIMITS.depth) return count ?? 0;
  counts.set(element, 0);
  const target = element.name === 'use' ? document.elementAt(element.attributes.get('href')) : undefined;
  count = 1;
  for (const inner of target ? [target] : element.children) count += expandedCount(inner, document, depth + 1);
  counts.set(element, count);
  return count;
}

const DEFINITIONS = new Set(['clipPath', 'mask', 'marker', 'pattern', 'filter']);

/** A way through a definition does not count: a shape can be clipped by a `use` of itself. Definitions end their own cycles. */
function contains(element: SvgElement, instance: Instance | undefined): boolean {
  if (instance === undefined || instance.element === element) return instance !== undefined;
  return !DEFINITIONS.has(instance.element.name) && contains(element, instance.outer);
}

export function convertUse(use: Instance): SceneNode | undefined {
  const { document, target } = targetOf(use);
  if (target === undefined || contains(target, use)) return undefined;
  if (use.surroundings.clipping && !canClip(target)) return undefined;
  use.requireRoomFor(expandedCount(target, document));
  const convertTarget = (bounds: () => Rect | undefined): Group => {
    const instance = use.inside(IDENTITY, { paintContext: { owner: use, bounds } }).child(target, document);
    const startsViewport = target.name === 'symbol' || target.name === 'svg';
    const node = convertElement(instance, startsViewport ? (svg) => convertNestedSvg(svg, use) : undefined);
    return new Group(node ? [node] : []);
  };
  // A context paint may span the box of the very content that it paints, so that is first converted without one.
  return convertTarget(lazy(() => convertTarget(() => undefined).outlineBounds()));
}

/** A `foreignObject` that cannot be drawn is passed over if the file offers something else in its place. */
export function convertSwitch(parent: Instance): SceneNode {
  const candidates = parent.element.children.filter(
    (child) =>
      (CONTAINERS_AND_CONTENT.has(child.name) || OUTLINES.has(child.name)) && passesConditions(parent.child(child)),
  );
  const canDraw = (child: SvgElement): boolean =>
    child.name !== 'foreignObject' || parent.document.html?.canDraw(parent.child(child)) === true;
  const chosen = candidates.find(canDraw) ?? candidates.at(0);
  return convertChildren(parent, chosen ? [chosen] : []);
}
