// `image`: a bitmap or another SVG file, fitted into a rectangle.
import type { RgbaImage } from '../../codec/rgba-image.js';
import { hasArea, type Rect, type Size } from '../../scene/bounds.js';
import { Bitmap } from '../../scene/nodes/bitmap.js';
import { Group } from '../../scene/nodes/group.js';
import { SvgDocument } from '../document/document.js';
import { LinkedBitmap } from '../document/linked-bitmap.js';
import { describeLink } from '../document/links.js';
import { fitViewBox } from '../values/view-box.js';
import { Framed } from './framed.js';
import type { Instance } from './instance.js';
import { convertDocument } from './root.js';
import { clipOf } from './structure.js';

const BLOCKY = new Set(['optimizeSpeed', 'crisp-edges', 'pixelated']);

export function convertImage(image: Instance): Group | undefined {
  const [width, height] = [image.length('width', 'x'), image.length('height', 'y')];
  if (width === 0 || height === 0) return undefined;
  const frameFor = (natural: Size): Rect => ({
    x: image.length('x', 'x') ?? 0,
    y: image.length('y', 'y') ?? 0,
    width: width ?? (height === undefined ? natural.width : (height * natural.width) / natural.height),
    height: height ?? (width === undefined ? natural.height : (width * natural.height) / natural.width),
  });
  const node = convertLinkedImage(image, frameFor, width && height ? { width, height } : undefined);
  if (node && image.style.visibility !== 'visible') node.visible = false;
  return node;
}

/**
 * What an `image` or an `feImage` links to outside the file, in the rectangle that `frameFor` gives for its size. A
 * drawing that has no size of its own takes `size`.
 */
export function convertLinkedImage(image: Instance, frameFor: (natural: Size) => Rect, size?: Size): Group | undefined {
  const linked = linkedBy(image);
  if (linked === undefined) return undefined;
  const href = image.element.attributes.get('href') ?? '';
  if (linked instanceof SvgDocument && /^(?!\s*data:)[^#]*#./i.test(href)) {
    image.drop(`the view that ${describeLink(href)} names cannot be drawn`);
  }
  const { root, width, height } =
    linked instanceof SvgDocument
      ? convertDocument(linked, size)
      : { ...linked, root: new Bitmap(linked, { smooth: !BLOCKY.has(image.style.imageRendering) }) };
  const frame = frameFor({ width, height });
  if (!hasArea(frame)) return undefined;
  root.transform = fitViewBox({ x: 0, y: 0, width, height }, frame, image.attribute('preserveAspectRatio'));
  return new Framed(frame, [new Group([root], { clip: clipOf(image, frame) })]);
}

/** What an element links to outside the file. A link that could not be loaded is dropped. */
export function linkedBy(instance: Instance): RgbaImage | SvgDocument | undefined {
  const opened = instance.document.linked.get(instance.element);
  const linked = opened instanceof LinkedBitmap ? opened.pixels() : opened;
  if (!(linked instanceof Error)) return linked;
  instance.drop(`cannot load ${describeLink(instance.element.attributes.get('href') ?? '')}: ${linked.message}`);
  return undefined;
}
