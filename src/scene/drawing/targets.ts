// Where drawing goes: the context's surface, or a layer, which is an image that is later drawn on another target.
import type { RgbaImage } from '../../codec/rgba-image.js';
import { type Enum, VG } from '../../vg-api/constants.js';
import type { Context } from '../../vg-api/context.js';
import type { VGImage } from '../../vg-api/handles.js';
import type { Affine } from '../affine.js';
import type { Rect } from '../bounds.js';

const ANY_QUALITY = VG.IMAGE_QUALITY_NONANTIALIASED | VG.IMAGE_QUALITY_FASTER | VG.IMAGE_QUALITY_BETTER;

export interface Target {
  /** `VG.INVALID_HANDLE` stands for the surface. */
  readonly image: VGImage;
  /** The pixels that can be drawn. */
  readonly view: Rect;
  /** Whether the view is only a part of the target. */
  readonly scissored: boolean;
  /** The target that a layer will be drawn on, and the transform from that one's pixels. An isolated layer has none. */
  readonly beneath?: { readonly target: Target; readonly toLayer: Affine };
}

export function createLayer(
  vg: Context,
  width: number,
  height: number,
  format: Enum<'VGImageFormat'> = VG.sRGBA_8888_PRE,
): Target {
  return {
    image: vg.createImage(format, width, height, ANY_QUALITY),
    view: { x: 0, y: 0, width, height },
    scissored: false,
  };
}

export function imageOf(vg: Context, { width, height, data }: RgbaImage): VGImage {
  const { image } = createLayer(vg, width, height);
  vg.imageSubData(image, data, -4 * width, VG.sABGR_8888, 0, 0, width, height);
  return image;
}

export function selectTarget(vg: Context, { image, view, scissored }: Target): void {
  vg.setTargetQVG(image);
  vg.seti(VG.SCISSORING, scissored ? VG.TRUE : VG.FALSE);
  if (scissored) vg.setiv(VG.SCISSOR_RECTS, [view.x, view.y, view.width, view.height]);
}
