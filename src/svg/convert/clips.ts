// `clip-path`: a `clipPath` element or a basic shape, as a node whose shapes are the clip.
import { IDENTITY, multiply } from '../../scene/affine.js';
import { atOrigin, hasArea, type Rect, unitSquareTo } from '../../scene/bounds.js';
import { Group } from '../../scene/nodes/group.js';
import type { SceneNode } from '../../scene/nodes/node.js';
import type { SvgElement } from '../document/element.js';
import { splitUrl } from '../values/paints.js';
import { convertBasicShape } from './basic-shapes.js';
import { convertChildren, transformOf } from './elements.js';
import type { Instance } from './instance.js';
import { OUTLINES } from './outlines.js';
import { parseUnits } from './units.js';

export function canClip({ name }: SvgElement): boolean {
  return OUTLINES.has(name) || name === 'text' || name === 'use';
}

/** A link that names no `clipPath`, or one that is already being followed, clips nothing. */
export function convertClip(clipped: Instance, bounds: () => Rect | undefined): SceneNode | undefined {
  const { clipPath } = clipped.style;
  const link = splitUrl(clipPath)?.link;
  if (link === undefined && /\(|-box$/.test(clipPath)) {
    const shape = convertBasicShape(clipPath, clipped, bounds() ?? { x: 0, y: 0, width: 0, height: 0 });
    if (shape === undefined) clipped.dropValue('clip-path', clipPath);
    return shape;
  }
  const element = clipped.follow(link);
  if (element?.name !== 'clipPath' || clipped.isWithin(element)) return undefined;

  const clip = clipped.definition(element, { clipping: true });
  clip.checkStyle();
  let fromUnits = IDENTITY;
  if (parseUnits(element.attributes.get('clipPathUnits'), 'userSpaceOnUse') === 'objectBoundingBox') {
    const box = bounds();
    if (!hasArea(box)) return new Group();
    fromUnits = unitSquareTo(box);
  }
  const content = convertChildren(clip, element.children.filter(canClip));
  content.transform = multiply(transformOf(clip, atOrigin(clip.viewport)), fromUnits);
  const ownClip = clip.style.clipPath === 'none' ? undefined : convertClip(clip, bounds);
  return ownClip ? new Group([content], { clip: ownClip }) : content;
}
