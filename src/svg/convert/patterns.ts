// `pattern`, as a paint.
import { IDENTITY, multiply, scaling, translation } from '../../scene/affine.js';
import { atOrigin, hasArea, type Rect } from '../../scene/bounds.js';
import type { Pattern } from '../../scene/paint.js';
import type { SvgElement } from '../document/element.js';
import { fitViewBox, parseViewBox } from '../values/view-box.js';
import { convertChildren, transformOf } from './elements.js';
import type { Instance } from './instance.js';
import { readerOf, templatesOf } from './templates.js';
import { parseUnits, regionOf } from './units.js';

/** The last paint that each pattern gave, and what it depended on. Shapes that share a paint share its tile. */
const lastPaints = (): Map<SvgElement, { readonly key: string; readonly paint: Pattern }> => new Map();

/** Undefined if the pattern cannot apply, so that the fallback does. */
export function convertPattern(pattern: Instance, bounds: () => Rect | undefined): Pattern | undefined {
  const { element, document, viewport } = pattern;
  const templates = templatesOf(pattern, 'pattern');
  const read = readerOf(templates);
  const holder = templates.find(({ children }) => children.length > 0);
  const tile = regionOf(pattern, read, [0, 0, 0, 0], parseUnits(read('patternUnits'), 'objectBoundingBox'), bounds);
  if (!holder || !tile) return undefined;

  const viewBox = parseViewBox(read('viewBox'));
  let fit = IDENTITY;
  if (viewBox) {
    if (!hasArea(viewBox)) return undefined;
    fit = fitViewBox(viewBox, atOrigin(tile), read('preserveAspectRatio'));
  } else if (parseUnits(read('patternContentUnits'), 'userSpaceOnUse') === 'objectBoundingBox') {
    const box = bounds();
    if (!hasArea(box)) return undefined;
    fit = scaling(box.width, box.height);
  }

  const key = JSON.stringify([tile, fit, viewport]);
  const last = document.cached(lastPaints).get(element);
  if (last?.key === key) return last.paint;
  const content = convertChildren(pattern.definition(holder, { paintContext: undefined }));
  content.transform = multiply(translation(tile.x, tile.y), fit);
  const transform = transformOf(pattern, atOrigin(viewport), read('patternTransform'));
  const paint: Pattern = { kind: 'pattern', content, tile, transform };
  document.cached(lastPaints).set(element, { key, paint });
  return paint;
}
