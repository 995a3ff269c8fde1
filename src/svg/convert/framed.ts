// A group whose bounding box is its frame, however much of that its content fills: an image, or a CSS box.
import type { Affine } from '../../scene/affine.js';
import { type Rect, transformRect } from '../../scene/bounds.js';
import { Group } from '../../scene/nodes/group.js';
import type { SceneNode } from '../../scene/nodes/node.js';

export class Framed extends Group {
  constructor(
    private readonly frame: Rect,
    children?: readonly SceneNode[],
  ) {
    super(children);
  }

  override outlineBounds(transform?: Affine): Rect {
    return transform ? transformRect(this.frame, transform) : this.frame;
  }
}
