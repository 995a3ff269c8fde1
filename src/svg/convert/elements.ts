// Element in, scene node out: chooses the element's converter, then adds the transform and effects that any may have.
import { type Affine, compose, IDENTITY, multiply, translation } from '../../scene/affine.js';
import { atOrigin, type Rect, transformRect } from '../../scene/bounds.js';
import { Group } from '../../scene/nodes/group.js';
import type { SceneNode } from '../../scene/nodes/node.js';
import { XHTML } from '../document/element.js';
import { hasUndrawnFunction } from '../style/undrawn.js';
import { percentage, resolveLength } from '../values/lengths.js';
import { type Origin, parseTransform } from '../values/transforms.js';
import { passesConditions } from './conditions.js';
import { applyEffects } from './effects.js';
import { convertImage } from './images.js';
import type { Instance } from './instance.js';
import { OUTLINES } from './outlines.js';
import { referenceBox } from './reference-box.js';
import { convertShape } from './shapes.js';
import { convertNestedSvg, convertSwitch, convertUse, offsetOf } from './structure.js';

/** Gives a new node, in the element's user space and with no transform or effect of its own. */
type Converter = (instance: Instance) => SceneNode | undefined;

/** The root is a CSS box, and so turns about the middle of its viewport. */
const CENTRE: Origin = [percentage(50), percentage(50)];

/** Any other element draws nothing where it stands. */
function converterOf(name: string): Converter | undefined {
  switch (name) {
    case 'g':
    case 'a':
      return convertChildren;
    case 'use':
      return convertUse;
    case 'svg':
      return convertNestedSvg;
    case 'image':
      return convertImage;
    case 'switch':
      return convertSwitch;
    case 'text':
      return (instance) => instance.document.convertText?.(instance);
    case 'foreignObject':
      return convertForeignObject;
    case 'flowRoot':
    case 'textArea':
      return dropUnlessEmpty;
    case 'mesh':
    case 'video':
    case 'iframe':
    case `${XHTML}video`:
    case `${XHTML}iframe`:
      return drop;
    default:
      return OUTLINES.has(name) ? convertShape : undefined;
  }
}

/** The children that are drawn, as a group. */
export function convertChildren(parent: Instance, children = parent.element.children): Group {
  const group = new Group();
  for (const element of children) {
    const node = converterOf(element.name) && convertElement(parent.child(element));
    if (node) group.add(node);
  }
  return group;
}

export function convertElement(
  instance: Instance,
  convert = converterOf(instance.element.name),
): SceneNode | undefined {
  const { element, style, viewport } = instance;
  if (convert === undefined || style.display === 'none' || !passesConditions(instance)) return undefined;
  instance.checkStyle();
  if (style.backdropFilter !== 'none') instance.dropValue('backdrop-filter', style.backdropFilter);
  const offset = element.name === 'use' ? offsetOf(instance) : IDENTITY;
  const viewBox = atOrigin(viewport);
  instance.transform = element.name === 'symbol' ? IDENTITY : multiply(transformOf(instance, viewBox), offset);
  const content = convert(instance);
  if (content === undefined) return undefined;
  const box = style.transformBox === 'view-box' ? undefined : referenceBox(style.transformBox, content, viewport);
  const node = applyEffects(instance, content);
  if (node === undefined) return undefined;
  node.transform = box ? multiply(transformOf(instance, transformRect(box, offset)), offset) : instance.transform;
  node.name = element.attributes.get('id');
  return node;
}

/** The `transform` property, or else a paint server's `attribute`, about the `transform-origin` in a reference box. */
export function transformOf(instance: Instance, box: Rect, attribute = ''): Affine {
  const { style } = instance;
  const list =
    style.translate + style.rotate + style.scale + (style.transform === 'none' ? attribute : style.transform);
  if (list === '') return IDENTITY;
  const transform = parseTransform(list, style, box);
  if (transform === undefined && hasUndrawnFunction(list)) instance.dropValue('transform', list);
  if (transform === undefined) return IDENTITY;
  const origin = style.transformOrigin ?? (instance.outer ? null : CENTRE);
  const x = box.x + (origin ? resolveLength(origin[0], 'x', box) : 0);
  const y = box.y + (origin ? resolveLength(origin[1], 'y', box) : 0);
  return x === 0 && y === 0 ? transform : compose(translation(x, y), transform, translation(-x, -y));
}

function convertForeignObject(instance: Instance): SceneNode | undefined {
  const { html } = instance.document;
  if (html === undefined) dropUnlessEmpty(instance);
  return html?.convert(instance);
}

function dropUnlessEmpty(instance: Instance): undefined {
  const { name, text, children } = instance.element;
  // Inkscape leaves flowed text behind that has a region but no words.
  if (text.trim() !== '' || (name !== 'flowRoot' && children.length > 0)) drop(instance);
  return undefined;
}

function drop(instance: Instance): undefined {
  instance.drop('this element cannot be drawn');
  return undefined;
}
