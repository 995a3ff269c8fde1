// `clip-path`: a `clipPath` element or a basic shape, as a node whose shapes are the clip.
import { IDENTITY, multiply } from '../../scene/affine.js';
import { atOrigin, hasArea, type Size, unitSquareTo } from '../../scene/bounds.js';
import { Group } from '../../scene/nodes/group.js';
import type { SceneNode } from '../../scene/nodes/node.js';
import type { SvgElement } from '../document/element.js';
import { splitUrl } from '../values/paints.js';
import { convertBasicShape } from './basic-shapes.js';
import { convertChildren, transformOf } from './elements.js';
import type { Instance } from './instance.js';
import { OUTLINES } from './outlines.js';
import { referenceBox } from './reference-box.js';
import { parseUnits } from './units.js';

interface KnownClip {
  readonly viewport: Size;
  readonly node: SceneNode;
  /** What it counts for towards the limit on elements, each time that it is used. */
  readonly instances: number;
}

/** Plotting programs give one clip to each of thousands of shapes. They share its node. */
const lastClips = (): Map<SvgElement, KnownClip> => new Map();

export function canClip({ name }: SvgElement): boolean {
  return OUTLINES.has(name) || name === 'text' || name === 'use';
}

/** A link that names no `clipPath`, or one that is already being followed, clips nothing. */
export function convertClip(clipped: Instance, content: SceneNode): SceneNode | undefined {
  const { clipPath } = clipped.style;
  const link = splitUrl(clipPath)?.link;
  if (link === undefined && /\(|-box$/.test(clipPath)) {
    const box = referenceBox(clipPath, content, clipped.viewport) ?? atOrigin({ width: 0, height: 0 });
    const shape = convertBasicShape(clipPath, clipped, box);
    if (shape === undefined) clipped.dropValue('clip-path', clipPath);
    return shape;
  }
  const element = clipped.follow(link);
  if (element?.name !== 'clipPath' || clipped.isWithin(element)) return undefined;

  const { ledger } = clipped.document;
  const known = clipped.document.cached(lastClips);
  const last = known.get(element);
  if (last?.viewport === clipped.viewport) {
    clipped.requireRoomFor(last.instances);
    ledger.instances += last.instances;
    return last.node;
  }

  const { instances, cycles } = ledger;
  const fitsBox = parseUnits(element.attributes.get('clipPathUnits'), 'userSpaceOnUse') === 'objectBoundingBox';
  const node = convertClipPath(clipped.definition(element, { clipping: true }), content, fitsBox);
  // A clip within the clip may depend on the box too, or on the way that led here.
  if (!fitsBox && !hasClips(node) && ledger.cycles === cycles)
    known.set(element, { viewport: clipped.viewport, node, instances: ledger.instances - instances });
  return node;
}

function convertClipPath(clip: Instance, clipped: SceneNode, fitsBox: boolean): Group {
  clip.checkStyle();
  let fromUnits = IDENTITY;
  if (fitsBox) {
    const box = clipped.outlineBounds();
    if (!hasArea(box)) return new Group();
    fromUnits = unitSquareTo(box);
  }
  const content = convertChildren(clip, clip.element.children.filter(canClip));
  content.transform = multiply(transformOf(clip, atOrigin(clip.viewport)), fromUnits);
  const ownClip = clip.style.clipPath === 'none' ? undefined : convertClip(clip, clipped);
  return ownClip ? new Group([content], { clip: ownClip }) : content;
}

function hasClips(node: SceneNode): boolean {
  return node.clip !== undefined || (node instanceof Group && node.children.some(hasClips));
}
