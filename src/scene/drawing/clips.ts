// What can be known about a clip without drawing it.
import { type Affine, keepsAxes, multiply } from '../affine.js';
import { intersect, type Rect, transformRect } from '../bounds.js';
import { Group } from '../nodes/group.js';
import type { SceneNode } from '../nodes/node.js';
import { Shape } from '../nodes/shape.js';

/** Bounds what a clip or the content of a mask lets through, on the target. */
export function areaOf(node: SceneNode, parentToPixels: Affine): Rect | undefined {
  const bounds = node.visible ? node.bounds : undefined;
  const toPixels = multiply(parentToPixels, node.transform);
  const area = bounds && transformRect(bounds, toPixels);
  return area && node.clip ? intersect(areaOf(node.clip, toPixels), area) : area;
}

/** The clip on the target, if it is exactly an upright rectangle there. */
export function rectangleOf(clip: SceneNode, parentToPixels: Affine): Rect | undefined {
  if (clip.clip ?? clip.mask ?? clip.filter) return undefined;
  const toPixels = multiply(parentToPixels, clip.transform);
  if (clip instanceof Group) return clip.children.length === 1 ? rectangleOf(clip.children[0], toPixels) : undefined;
  const rectangle = clip instanceof Shape && keepsAxes(toPixels) ? clip.geometry.rectangle : undefined;
  return rectangle && transformRect(rectangle, toPixels);
}
