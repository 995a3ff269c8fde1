// Where drawing goes: the context's surface, or a layer, which is an image that is later drawn on another target.
import type { RgbaImage } from '../../codec/rgba-image.js';
import { moved, toWholeBlocks } from '../../driver/rects.js';
import { type Enum, VG } from '../../vg-api/constants.js';
import type { Context } from '../../vg-api/context.js';
import type { VGImage } from '../../vg-api/handles.js';
import { type Affine, translation } from '../affine.js';
import type { Rect } from '../bounds.js';

const ANY_QUALITY = VG.IMAGE_QUALITY_NONANTIALIASED | VG.IMAGE_QUALITY_FASTER | VG.IMAGE_QUALITY_BETTER;

/** The pixels of a target, and the region of them that exists. That is all of them, unless the context holds a tile. */
export interface Extent {
  readonly width: number;
  readonly height: number;
  readonly region: Rect;
}

export interface Target {
  /** It holds the region. `VG.INVALID_HANDLE` stands for the surface. */
  readonly image: VGImage;
  readonly extent: Extent;
  /** The pixels that can be drawn. */
  readonly view: Rect;
  /** What the view would be without tiles. Whatever can change a pixel is decided by this, so that tiles fit. */
  readonly wholeView: Rect;
  /** Whether the view is only a part of the region. */
  readonly scissored: boolean;
  /** An isolated layer has none. */
  readonly beneath?: Beneath;
}

/** The target that a layer will be drawn on, and the transform from that one's pixels. */
export interface Beneath {
  readonly target: Target;
  readonly toLayer: Affine;
  /** Whether a filter on the layer takes each pixel from others around it. */
  readonly spreads: boolean;
}

export function targetOf(image: VGImage, extent: Extent, beneath?: Beneath): Target {
  const wholeView = { x: 0, y: 0, width: extent.width, height: extent.height };
  return { image, extent, view: extent.region, wholeView, scissored: false, beneath };
}

/** The context's own surface, at the size that it has now. It becomes the context's target. */
export function surfaceOf(vg: Context): Target {
  vg.setTargetQVG(VG.INVALID_HANDLE);
  return targetOf(VG.INVALID_HANDLE, { width: vg.width, height: vg.height, region: vg.region });
}

/** Of a layer that lies on `whole`, of which `part` is needed. */
export function extentOf(whole: Rect, part: Rect): Extent {
  const { width, height } = whole;
  const needed = moved(part, -whole.x, -whole.y);
  const { x, y } = toWholeBlocks(needed);
  return { width, height, region: { x, y, width: needed.x + needed.width - x, height: needed.y + needed.height - y } };
}

export function isPartial({ width, height, region }: Extent): boolean {
  return region.width < width || region.height < height;
}

/** From the pixels of a layer's image to those of the layer. */
export function fromImage({ region }: Extent): Affine {
  return translation(region.x, region.y);
}

export function createImage(
  vg: Context,
  { width, height }: Pick<Rect, 'width' | 'height'>,
  format: Enum<'VGImageFormat'> = VG.sRGBA_8888_PRE,
): VGImage {
  return vg.createImage(format, width, height, ANY_QUALITY);
}

/** A layer that is all there. */
export function createLayer(vg: Context, width: number, height: number): Target {
  const region = { x: 0, y: 0, width, height };
  return targetOf(createImage(vg, region), { width, height, region });
}

export function imageOf(vg: Context, { width, height, data }: RgbaImage): VGImage {
  const image = createImage(vg, { width, height });
  vg.imageSubData(image, data, -4 * width, VG.sABGR_8888, 0, 0, width, height);
  return image;
}

export function selectTarget(vg: Context, { image, extent, view, scissored }: Target): void {
  if (image === VG.INVALID_HANDLE || !isPartial(extent)) vg.setTargetQVG(image);
  else vg.setTargetRegionQVG(image, extent.region.x, extent.region.y, extent.width, extent.height);
  vg.seti(VG.SCISSORING, scissored ? VG.TRUE : VG.FALSE);
  if (scissored) vg.setiv(VG.SCISSOR_RECTS, [view.x, view.y, view.width, view.height]);
}
