// A node's effects: filter, clip, mask, opacity and blend mode. They take a layer only where nothing cheaper will do.
import { VG } from '../../vg-api/constants.js';
import type { VGImage } from '../../vg-api/handles.js';
import { type Affine, multiply, translation } from '../affine.js';
import { covers, inflate, intersect, type Rect, roundOut } from '../bounds.js';
import { Group } from '../nodes/group.js';
import type { Mask, SceneNode } from '../nodes/node.js';
import { beneathOf } from './backdrop.js';
import { BLEND_MODES } from './blend-modes.js';
import { areaOf, rectangleOf, SAME_EDGE_PX, uncutBy } from './clips.js';
import { drawFiltered } from './filtering.js';
import type { Painter } from './painter.js';
import { type Beneath, createImage, type Extent, extentOf, fromImage, targetOf } from './targets.js';

/** For `colorMatrix`, by columns: alpha becomes the luminance. */
const LUMINANCE_TO_ALPHA = [0.2125, 0.7154, 0.0721, 0, 0].flatMap((weight) => [0, 0, 0, weight]);

/** A filter paints whole pixels, which may then be turned and interpolated, so it can pass its bounds by this much. */
const FILTER_SPILL_PX = 2;

/** Other than a clip. */
export function hasEffects(node: SceneNode, opacity: number): boolean {
  return node.filter !== undefined || needsLayer(node, opacity);
}

/** Whether it does even without its clip and its filter. */
function needsLayer(node: SceneNode, opacity: number): boolean {
  if (node.mask !== undefined || node.blendMode !== 'normal') return true;
  if (opacity < 1 && !node.fadesByParts && node.filter === undefined) return true;
  return node instanceof Group && (node.isolated || node.clip !== undefined) && node.blendsInside;
}

/** `area` bounds what the node paints on the target. */
export function drawWithEffects(
  painter: Painter,
  node: SceneNode,
  givenClip: SceneNode | undefined,
  toPixels: Affine,
  opacity: number,
  area: Rect,
): void {
  const { mask } = node;
  // Markers, symbols and images are clipped to viewports that they seldom leave, and that turn with them.
  const uncut = givenClip && uncutBy(givenClip, toPixels);
  const spills = givenClip !== undefined && node.hasFilters;
  let clip = uncut && !spills && node.bounds && covers(uncut, node.bounds) ? undefined : givenClip;
  const { view, wholeView } = painter.target;
  let visible = intersect(wholeView, spills ? inflate(area, FILTER_SPILL_PX) : area);
  if (visible && mask) visible = intersect(areaOf(mask.content, toPixels), visible);
  const clipped = visible && clip ? intersect(areaOf(clip, toPixels), visible) : visible;
  const pixels = clipped && intersect(roundOut(clipped), wholeView);
  const part = intersect(pixels, view);
  if (!visible || !pixels || !part) return;

  // A rectangle that leaves each of those pixels whole needs no more than scissors.
  const rectangle = clip && rectangleOf(clip, toPixels);
  const inPixels = intersect(visible, pixels) ?? pixels;
  if (rectangle && covers(inflate(rectangle, SAME_EDGE_PX), inPixels)) clip = undefined;

  if (clip === undefined && !needsLayer(node, opacity)) {
    if (covers(inflate(pixels, SAME_EDGE_PX), visible)) drawContent(painter, node, toPixels, opacity);
    else painter.scissored(pixels, () => drawContent(painter, node, toPixels, opacity));
    return;
  }

  const shift = translation(-pixels.x, -pixels.y);
  const toLayer = multiply(shift, toPixels);
  const extent = extentOf(pixels, part);
  const beneath = beneathOf(painter, node, shift);
  const drawLayer = (): void => {
    drawContent(painter, node, toLayer, 1);
    if (clip) applyClip(painter, clip, toLayer);
    if (mask) applyMask(painter, mask, toLayer);
  };
  const blend = (image: VGImage): void =>
    painter.drawImage(
      image,
      translation(pixels.x + extent.region.x, pixels.y + extent.region.y),
      opacity,
      false,
      BLEND_MODES[node.blendMode],
    );
  withLayer(painter, extent, drawLayer, blend, beneath);
}

function drawContent(painter: Painter, node: SceneNode, toPixels: Affine, opacity: number): void {
  if (node.filter && !painter.silhouettes) drawFiltered(painter, node, node.filter, toPixels, opacity);
  else node.paint(painter, toPixels, opacity);
}

/** Draws into a new layer, and lends its image to `use`. */
function withLayer(
  painter: Painter,
  extent: Extent,
  draw: () => void,
  use: (image: VGImage) => void,
  beneath?: Beneath,
): void {
  const layer = targetOf(createImage(painter.vg, extent.region), extent, beneath);
  try {
    painter.within(layer, draw);
    use(layer.image);
  } finally {
    painter.vg.destroyImage(layer.image);
  }
}

/** Scales the current layer by the alpha of an image of its size. */
function keepAlphaOf(painter: Painter, image: VGImage): void {
  painter.drawImage(image, fromImage(painter.target.extent), 1, false, VG.BLEND_DST_IN);
}

function applyClip(painter: Painter, clip: SceneNode, toLayer: Affine): void {
  const { silhouettes } = painter;
  painter.silhouettes = true;
  try {
    withLayer(
      painter,
      painter.target.extent,
      () => painter.draw(clip, toLayer, 1),
      (image) => keepAlphaOf(painter, image),
    );
  } finally {
    painter.silhouettes = silhouettes;
  }
}

function applyMask(painter: Painter, { content, mode }: Mask, toLayer: Affine): void {
  const { vg } = painter;
  const { extent } = painter.target;
  const keepLuminanceOf = (image: VGImage): void => {
    const luminance = createImage(vg, extent.region);
    vg.seti(VG.FILTER_FORMAT_LINEAR, mode === 'linear-luminance' ? VG.TRUE : VG.FALSE);
    vg.seti(VG.FILTER_FORMAT_PREMULTIPLIED, VG.TRUE);
    vg.seti(VG.FILTER_CHANNEL_MASK, VG.RED | VG.GREEN | VG.BLUE | VG.ALPHA);
    vg.colorMatrix(luminance, image, LUMINANCE_TO_ALPHA);
    keepAlphaOf(painter, luminance);
    vg.destroyImage(luminance);
  };
  withLayer(
    painter,
    extent,
    () => painter.draw(content, toLayer, 1),
    mode === 'alpha' ? (image) => keepAlphaOf(painter, image) : keepLuminanceOf,
  );
}
