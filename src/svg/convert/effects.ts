// The effects that any drawn element can have: filter, clip, mask, opacity and blending.
import { Group } from '../../scene/nodes/group.js';
import type { SceneNode } from '../../scene/nodes/node.js';
import { convertClip } from './clips.js';
import type { Instance } from './instance.js';
import { convertMask } from './masks.js';
import { lazy } from './units.js';

/** Gives undefined if an effect leaves nothing of the element. */
export function applyEffects(instance: Instance, node: SceneNode): SceneNode | undefined {
  const { style } = instance;
  const bounds = lazy(() => node.outlineBounds());
  if (style.clipPath !== 'none') node.clip = convertClip(instance, bounds);
  if (instance.surroundings.clipping) return node;

  if (style.filter !== 'none') instance.drop('filters cannot be drawn');
  if (style.mask !== '') node.mask = convertMask(instance, bounds);
  node.opacity = style.opacity;
  node.blendMode = style.mixBlendMode;
  if (node instanceof Group) node.isolated = style.isolation === 'isolate';
  return node;
}
