// The effects that any drawn element can have: filter, clip, mask, opacity and blending.
import { Group } from '../../scene/nodes/group.js';
import type { SceneNode } from '../../scene/nodes/node.js';
import { keepsBackground } from '../filters/background.js';
import { applyFilters } from '../filters/property.js';
import { convertClip } from './clips.js';
import type { Instance } from './instance.js';
import { lazy } from './lazy.js';
import { convertMask } from './masks.js';

/** Gives undefined if an effect leaves nothing of the element. */
export function applyEffects(instance: Instance, content: SceneNode): SceneNode | undefined {
  const { style } = instance;
  const { clipping } = instance.surroundings;
  const bounds = lazy(() => content.outlineBounds());
  const node = style.filter === 'none' || clipping ? content : applyFilters(instance, content, bounds);
  if (style.clipPath !== 'none') node.clip = convertClip(instance, content);
  if (clipping) return node;

  if (style.mask !== '') node.mask = convertMask(instance, bounds);
  node.opacity = style.opacity;
  node.blendMode = style.mixBlendMode;
  if (content instanceof Group) content.isolated = style.isolation === 'isolate' || keepsBackground(instance);
  return node;
}
