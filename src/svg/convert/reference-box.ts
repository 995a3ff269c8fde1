// The boxes that CSS's shapes and transforms are measured in.
import { type Affine, IDENTITY, multiply } from '../../scene/affine.js';
import { atOrigin, inflate, type Rect, type Size, tightUnion, transformRect } from '../../scene/bounds.js';
import { Group } from '../../scene/nodes/group.js';
import type { SceneNode } from '../../scene/nodes/node.js';
import { Shape } from '../../scene/nodes/shape.js';
import { Framed } from './framed.js';

/** The box of `content` that `text` names. The default is that of the stroke. */
export function referenceBox(text: string, content: SceneNode, viewport: Size): Rect | undefined {
  if (text.includes('view-box')) return atOrigin(viewport);
  return /(fill|content|padding)-box/.test(text) ? content.outlineBounds() : strokeBox(content, IDENTITY);
}

function strokeBox(node: SceneNode, toOuter: Affine): Rect | undefined {
  // Other kinds of group, such as text, have boxes of their own.
  if (node instanceof Group && node.constructor === Group) {
    const boxes = node.children.map((child) => strokeBox(child, multiply(toOuter, child.transform)));
    return boxes.reduce(tightUnion, undefined);
  }
  const box = node.outlineBounds();
  return box && transformRect(inflate(box, widestStroke(node) / 2), toOuter);
}

function widestStroke(node: SceneNode): number {
  if (node instanceof Shape) return node.stroke?.width ?? 0;
  const parts = node instanceof Group && !(node instanceof Framed) ? node.children : [];
  return parts.reduce((widest, part) => Math.max(widest, widestStroke(part)), 0);
}
