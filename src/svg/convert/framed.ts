// A group whose bounding box is its frame, however much of that its content fills: an image, or a box of HTML.
import type { Affine } from '../../scene/affine.js';
import { type Rect, transformRect } from '../../scene/bounds.js';
import { Group } from '../../scene/nodes/group.js';

export class Framed extends Group {
  constructor(private readonly frame: Rect) {
    super();
  }

  override outlineBounds(transform?: Affine): Rect {
    return transform ? transformRect(this.frame, transform) : this.frame;
  }
}
