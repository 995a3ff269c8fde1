// What can be known about a clip without drawing it.
import { type Affine, IDENTITY, keepsAxes, multiply, scalesOf } from '../affine.js';
import { inflate, intersect, isVast, type Rect, transformRect } from '../bounds.js';
import { Group } from '../nodes/group.js';
import type { SceneNode } from '../nodes/node.js';
import { Shape } from '../nodes/shape.js';

/** An edge that is this near to another, in pixels, covers the same samples. */
export const SAME_EDGE_PX = 1 / 64;

/** Bounds what a clip or the content of a mask lets through, on the target. */
export function areaOf(node: SceneNode, parentToPixels: Affine): Rect | undefined {
  const bounds = node.visible ? node.bounds : undefined;
  const toPixels = multiply(parentToPixels, node.transform);
  const area = bounds && transformRect(bounds, toPixels);
  return area && node.clip ? intersect(areaOf(node.clip, toPixels), area) : area;
}

/** The clip on the target, if it is exactly an upright rectangle there. */
export function rectangleOf(clip: SceneNode, parentToPixels: Affine): Rect | undefined {
  if (!clip.visible || (clip.clip ?? clip.mask ?? clip.filter)) return undefined;
  const toPixels = multiply(parentToPixels, clip.transform);
  if (clip instanceof Group) return clip.children.length === 1 ? rectangleOf(clip.children[0], toPixels) : undefined;
  const rectangle = clip instanceof Shape && keepsAxes(toPixels) ? clip.geometry.rectangle : undefined;
  const placed = rectangle && transformRect(rectangle, toPixels);
  return placed && isVast(placed) ? undefined : placed;
}

/** The rectangle within which a clip cuts nothing, in the coordinates of what it clips, if it is one there. */
export function uncutBy(clip: SceneNode, toPixels: Affine): Rect | undefined {
  const rectangle = rectangleOf(clip, IDENTITY);
  if (rectangle === undefined) return undefined;
  const { x, y } = scalesOf(toPixels);
  return inflate(rectangle, SAME_EDGE_PX / x, SAME_EDGE_PX / y);
}
