// `mask`, as a node whose luminance or alpha is the mask.
import { hasArea, type Rect, unitSquareTo } from '../../scene/bounds.js';
import { Group } from '../../scene/nodes/group.js';
import type { Mask } from '../../scene/nodes/node.js';
import { convertChildren } from './elements.js';
import type { Instance } from './instance.js';
import { rectangle } from './structure.js';
import { readerOf } from './templates.js';
import { parseUnits, regionOf, WITH_MARGIN } from './units.js';

/** Whether a mask's own `mask` leads back to it, which makes that link invalid. */
function isInCycle(mask: Instance): boolean {
  const chain = new Set([mask.element]);
  for (const element of chain) {
    const next = mask.document.elementAt(mask.definition(element).style.mask);
    if (next === mask.element) return true;
    if (next) chain.add(next);
  }
  return false;
}

const hidesAll = (): Mask => ({ content: new Group(), mode: 'alpha' });

/** A link that names no `mask`, or one that is already being followed, masks nothing. */
export function convertMask(masked: Instance, bounds: () => Rect | undefined): Mask | undefined {
  const element = masked.follow(masked.style.mask);
  if (element?.name !== 'mask' || masked.isWithin(element)) return undefined;
  const mask = masked.definition(element);
  const maskUnits = element.attributes.get('maskUnits');
  const maskContentUnits = element.attributes.get('maskContentUnits');
  const region = regionOf(mask, readerOf([element]), WITH_MARGIN, parseUnits(maskUnits, 'objectBoundingBox'), bounds);
  if (region === undefined) return hidesAll();

  const children = convertChildren(mask);
  if (parseUnits(maskContentUnits, 'userSpaceOnUse') === 'objectBoundingBox') {
    const box = bounds();
    if (!hasArea(box)) return hidesAll();
    children.transform = unitSquareTo(box);
  }
  const content = new Group([children], {
    clip: rectangle(region),
    mask: isInCycle(mask) ? undefined : convertMask(mask, bounds),
  });
  const { colorInterpolation } = mask.style;
  const maskType = masked.style.maskMode === 'match-source' ? mask.style.maskType : masked.style.maskMode;
  return {
    content,
    mode: maskType === 'luminance' && colorInterpolation === 'linearRGB' ? 'linear-luminance' : maskType,
  };
}
