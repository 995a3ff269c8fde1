// What has been drawn behind a node so far, within the nearest isolated group: the targets that are still open.
import { VG } from '../../vg-api/constants.js';
import { type Affine, multiply, translation } from '../affine.js';
import { Group } from '../nodes/group.js';
import type { SceneNode } from '../nodes/node.js';
import type { Painter } from './painter.js';
import { createImage, fromImage, type Target } from './targets.js';

/** What lies beneath a new layer for a node's content. */
export function beneathOf({ target }: Painter, node: SceneNode, toLayer: Affine): Target['beneath'] {
  return node instanceof Group && node.isolated ? undefined : { target, toLayer };
}

/** Draws what `source` and the targets beneath it hold, through a transform from the pixels of `source`. */
export function drawBackdrop(painter: Painter, source: Target, toPixels: Affine, smooth: boolean): void {
  const { image, extent, view, beneath } = source;
  if (beneath) drawBackdrop(painter, beneath.target, multiply(toPixels, beneath.toLayer), smooth);
  if (image !== VG.INVALID_HANDLE) return painter.drawImage(image, multiply(toPixels, fromImage(extent)), 1, smooth);

  const { vg } = painter;
  const copy = createImage(vg, view);
  painter.within(source, () => vg.getPixels(copy, 0, 0, view.x, view.y, view.width, view.height));
  painter.drawImage(copy, multiply(toPixels, translation(view.x, view.y)), 1, smooth);
  vg.destroyImage(copy);
}
