// The outermost `svg` element: the drawing's own size, and the drawing.
import { atOrigin, hasArea, type Rect, type Size } from '../../scene/bounds.js';
import { Group } from '../../scene/nodes/group.js';
import type { SceneNode } from '../../scene/nodes/node.js';
import type { SvgDocument } from '../document/document.js';
import { SvgError } from '../errors.js';
import { declaredFor } from '../style/cascade.js';
import { isUndrawnOnRoot } from '../style/undrawn.js';
import { parseLength } from '../values/lengths.js';
import { parseViewBox } from '../values/view-box.js';
import { convertBasicShape } from './basic-shapes.js';
import { convertElement } from './elements.js';
import { Framed } from './framed.js';
import { Instance } from './instance.js';
import { convertViewport, rectangle } from './structure.js';

/** CSS's size for an image that has none. */
const DEFAULT_SIZE: Size = { width: 300, height: 150 };

export interface Drawing extends Size {
  /** It fills the rectangle from the origin to `width` and `height`, and is clipped to that. */
  readonly root: Group;
}

/** `frame` is the size that the drawing will be shown at, if that is known. */
export function convertDocument(document: SvgDocument, frame?: Size): Drawing {
  const { width, height } = sizeOf(document, frame);
  const svg = Instance.root(document, { width, height });
  const viewport = { x: 0, y: 0, width, height };
  const root = new Group([], { clip: rootClip(svg, viewport), isolated: true });
  const { backgroundColor } = svg.style;
  if (backgroundColor) root.add(rectangle(viewport)).fill = { paint: backgroundColor };
  const node = convertElement(svg, () => {
    const content = convertViewport(svg, viewport);
    return content && new Framed(viewport, [content]);
  });
  if (node) root.add(backgroundColor ? new Group([node], { isolated: true }) : node);
  return { width, height, root };
}

/** The root is also a CSS box. Its corners can be round, but it cannot have a border or a picture behind it. */
function rootClip(svg: Instance, viewport: Rect): SceneNode {
  const declared = new Map(declaredFor(svg.element, svg.style));
  for (const [name, text] of declared) if (isUndrawnOnRoot(name, text)) svg.dropValue(name, text);
  const radius = declared.get('border-radius');
  if (radius === undefined) return rectangle(viewport);
  const rounded = convertBasicShape(`inset(0 round ${radius})`, svg, viewport);
  if (rounded === undefined) svg.dropValue('border-radius', radius);
  return rounded ?? rectangle(viewport);
}

/** A side that is missing or a percentage comes from the view box, the frame, or how far the content reaches. */
function sizeOf(document: SvgDocument, frame: Size | undefined): Size {
  const svg = Instance.root(document, DEFAULT_SIZE);
  const [givenWidth, givenHeight] = ['width', 'height'].map((name) => {
    const length = parseLength(svg.attribute(name), svg.style);
    const side = length?.percent === false ? length : parseLength(svg.element.attributes.get(name), svg.style);
    if (side && side.value <= 0)
      throw new SvgError(`the ${name} of <svg> must be positive`, document.file, svg.element);
    return side?.percent === false ? side.value : undefined;
  });
  if (givenWidth && givenHeight) return { width: givenWidth, height: givenHeight };

  const viewBox = parseViewBox(svg.attribute('viewBox'));
  if (hasArea(viewBox)) {
    const width = givenWidth ?? (givenHeight ? (givenHeight * viewBox.width) / viewBox.height : viewBox.width);
    return { width, height: givenHeight ?? (givenWidth ? (width * viewBox.height) / viewBox.width : viewBox.height) };
  }
  if (frame) return { width: givenWidth ?? frame.width, height: givenHeight ?? frame.height };
  const reach = convertViewport(svg, atOrigin(DEFAULT_SIZE))?.outlineBounds();
  const [right, bottom] = reach ? [reach.x + reach.width, reach.y + reach.height] : [0, 0];
  return {
    width: givenWidth ?? (right > 0 ? right : DEFAULT_SIZE.width),
    height: givenHeight ?? (bottom > 0 ? bottom : DEFAULT_SIZE.height),
  };
}
