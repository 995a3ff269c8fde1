// A `foreignObject` in, a scene node out, if what it holds is the simple HTML that labels are made of.
import { translation } from '../../scene/affine.js';
import { hasArea } from '../../scene/bounds.js';
import { Group } from '../../scene/nodes/group.js';
import type { SceneNode } from '../../scene/nodes/node.js';
import type { FontBook } from '../../scene/text/font-book.js';
import { Framed } from '../convert/framed.js';
import type { Instance } from '../convert/instance.js';
import { clippedToViewport } from '../convert/structure.js';
import { BlockLayout } from './blocks.js';
import { boxOf, type Fault, mayShow } from './boxes.js';
import { clippedToBorder, frameOf, insetsOf } from './frames.js';
import { Typesetter } from './typesetter.js';

export class HtmlConverter {
  private readonly typesetter: Typesetter;

  constructor(book: FontBook) {
    this.typesetter = new Typesetter(book);
  }

  canDraw(foreignObject: Instance): boolean {
    const faults: Fault[] = [];
    boxOf(foreignObject, faults);
    return faults.length === 0;
  }

  convert(foreignObject: Instance): SceneNode | undefined {
    const [x, y, width, height] = ['x', 'y', 'width', 'height'].map(
      (name, i) => foreignObject.length(name, i % 2 === 0 ? 'x' : 'y') ?? 0,
    );
    const viewport = { x, y, width, height };
    if (!hasArea(viewport)) return undefined;
    const faults: Fault[] = [];
    const box = boxOf(foreignObject, faults);
    if (!mayShow(box)) return new Framed(viewport);
    for (const [instance, reason] of faults) instance.drop(reason);
    const { top, right, bottom, left } = insetsOf(box, width);
    const room = { width: Math.max(0, width - left - right), height: Math.max(0, height - top - bottom) };
    const { node } = new BlockLayout(this.typesetter).layOutContent(box, room);
    const content = new Group([node], { transform: translation(x + left, y + top) });
    const isPlain = !box.border && !box.css.has('border-radius');
    const inside = isPlain ? content : clippedToBorder(box, content, viewport);
    return new Group([...frameOf(box, viewport), clippedToViewport(foreignObject, inside, viewport)]);
  }
}
