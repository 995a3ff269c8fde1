// What has been drawn behind a node so far, within the nearest isolated group: the targets that are still open.
import { VG } from '../../vg-api/constants.js';
import { type Affine, IDENTITY, invert, multiply, translation } from '../affine.js';
import { covers, intersect, type Rect, roundOut, transformRect } from '../bounds.js';
import type { Filter } from '../filter.js';
import { Group } from '../nodes/group.js';
import type { SceneNode } from '../nodes/node.js';
import type { Painter } from './painter.js';
import { type Beneath, createImage, fromImage, type Target } from './targets.js';

/** A transform that is this near to whole numbers takes pixels to pixels. */
const WHOLE_SLACK = 1e-6;

/** What lies beneath a new layer for a node's content. */
export function beneathOf({ target }: Painter, node: SceneNode, toLayer: Affine): Beneath | undefined {
  if (node instanceof Group && node.isolated) return undefined;
  return { target, toLayer, spreads: node.filter !== undefined && reaches(node.filter) };
}

/** What a filter itself finds behind its node. */
export function backdropOf({ target }: Painter, filter: Filter, toLayer: Affine): Beneath {
  return { target, toLayer, spreads: filter.spreadsBackdrop ?? reaches(filter) };
}

function reaches({ reach }: Filter): boolean {
  return reach.x + reach.y > 0;
}

/** Draws what lies beneath the current layer. `smooth` interpolates it. */
export function drawBackdrop(painter: Painter, { target: source, toLayer, spreads }: Beneath, smooth: boolean): void {
  const { image, extent, view, beneath } = source;
  const mixesPixels = spreads || toLayer.some((value) => Math.abs(value - Math.round(value)) > WHOLE_SLACK);
  if (painter.drawsTile && mixesPixels) requireInTile(painter.view, source, toLayer);
  if (beneath) {
    const deeper = { ...beneath, toLayer: multiply(toLayer, beneath.toLayer), spreads: spreads || beneath.spreads };
    drawBackdrop(painter, deeper, smooth);
  }
  if (image !== VG.INVALID_HANDLE) return painter.drawImage(image, multiply(toLayer, fromImage(extent)), 1, smooth);

  const { vg } = painter;
  const copy = createImage(vg, view);
  painter.within(source, () => vg.getPixels(copy, 0, 0, view.x, view.y, view.width, view.height));
  painter.drawImage(copy, multiply(toLayer, translation(view.x, view.y)), 1, smooth);
  vg.destroyImage(copy);
}

/** What lies behind the next tile has not been drawn here. */
function requireInTile(layer: Rect, { view, wholeView }: Target, toLayer: Affine): void {
  const read = intersect(roundOut(transformRect(layer, invert(toLayer) ?? IDENTITY)), wholeView);
  if (read === undefined || covers(view, read)) return;
  throw new RangeError('a filter of the backdrop cannot be drawn in tiles without seams: ask for a smaller picture');
}
