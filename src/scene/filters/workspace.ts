// The images of one run of a filter, and the OpenVG calls that its primitives share.
import { type Enum, VG } from '../../vg-api/constants.js';
import type { Context } from '../../vg-api/context.js';
import type { VGImage } from '../../vg-api/handles.js';
import type { Point } from '../affine.js';
import { covers, intersect, type Rect, roundOut, transformRect } from '../bounds.js';
import type { FilterLayer } from '../filter.js';
import { type Colour, TRANSPARENT } from '../paint.js';
import type { ColourSpace } from './primitives.js';

/** A premultiplied image of the layer's size. */
export interface Picture {
  readonly image: VGImage;
  readonly space: ColourSpace;
  /** How many inputs, of the current primitive and of later ones, it still is. */
  readers: number;
}

export const COLOUR_CHANNELS = VG.RED | VG.GREEN | VG.BLUE;
const ALL_CHANNELS = COLOUR_CHANNELS | VG.ALPHA;

export class Workspace {
  readonly vg: Context;
  readonly whole: Rect;
  private readonly spare: Record<ColourSpace, VGImage[]> = { sRGB: [], linearRGB: [] };

  constructor(readonly layer: FilterLayer) {
    this.vg = layer.vg;
    this.whole = { x: 0, y: 0, width: layer.width, height: layer.height };
  }

  /** A length along each axis, in pixels. The sign of y turns, as rows count upwards. */
  inPixels({ x, y }: Point): Point {
    return { x: x * this.layer.transform[0], y: y * this.layer.transform[3] };
  }

  /** The layer's pixels that a rectangle touches. */
  pixelsOf(rect: Rect): Rect | undefined {
    return intersect(roundOut(transformRect(rect, this.layer.transform)), this.whole);
  }

  /** Its pixels are undefined. */
  fresh(space: ColourSpace): Picture {
    const format = space === 'sRGB' ? VG.sRGBA_8888_PRE : VG.lRGBA_8888_PRE;
    return { image: this.spare[space].pop() ?? this.layer.createImage(format), space, readers: 0 };
  }

  recycle({ image, space }: Picture): void {
    this.spare[space].push(image);
  }

  filled(space: ColourSpace, colour: Colour): Picture {
    const picture = this.fresh(space);
    this.fill(picture, colour, this.whole);
    return picture;
  }

  copyOf(input: Picture, space: ColourSpace): Picture {
    const copy = this.fresh(space);
    this.copy(copy, 0, 0, input, this.whole);
    return copy;
  }

  /** An input as a picture that may be changed: itself, if nothing else will read it. */
  writable(input: Picture, space = input.space): Picture {
    return input.readers === 1 && input.space === space ? input : this.copyOf(input, space);
  }

  copy(to: Picture, toX: number, toY: number, from: Picture, { x, y, width, height }: Rect): void {
    this.vg.copyImage(to.image, toX, toY, from.image, x, y, width, height, false);
  }

  /** Clears what lies outside `region`. */
  crop(picture: Picture, region: Rect): void {
    this.clearAround(picture, this.pixelsOf(region));
  }

  clearAround(picture: Picture, kept: Rect = { x: 0, y: 0, width: 0, height: 0 }): void {
    if (covers(kept, this.whole)) return;
    const { width, height } = this.whole;
    const [right, top] = [kept.x + kept.width, kept.y + kept.height];
    this.fill(picture, TRANSPARENT, { x: 0, y: 0, width, height: kept.y });
    this.fill(picture, TRANSPARENT, { x: 0, y: top, width, height: height - top });
    this.fill(picture, TRANSPARENT, { ...kept, x: 0, width: kept.x });
    this.fill(picture, TRANSPARENT, { ...kept, x: right, width: width - right });
  }

  /** Blends pictures into `target`, in its space. With a `scale`, they are resampled. */
  draw(target: Picture, pictures: readonly Picture[], mode: Enum<'VGBlendMode'>, scale?: Point): Picture {
    const { vg } = this;
    vg.setTargetQVG(target.image);
    vg.seti(VG.SCISSORING, VG.FALSE);
    vg.seti(VG.MATRIX_MODE, VG.MATRIX_IMAGE_USER_TO_SURFACE);
    vg.loadIdentity();
    if (scale) vg.scale(scale.x, scale.y);
    vg.seti(VG.IMAGE_QUALITY, scale ? VG.IMAGE_QUALITY_BETTER : VG.IMAGE_QUALITY_NONANTIALIASED);
    vg.seti(VG.BLEND_MODE, mode);
    for (const { image } of pictures) vg.drawImage(image);
    vg.setTargetQVG(VG.INVALID_HANDLE);
    return target;
  }

  /** Sets what the next image filter works in and writes. */
  workIn(space: ColourSpace, alpha: 'premultiplied' | 'straight', channels = ALL_CHANNELS): void {
    const { vg } = this;
    vg.seti(VG.FILTER_FORMAT_LINEAR, space === 'linearRGB' ? VG.TRUE : VG.FALSE);
    vg.seti(VG.FILTER_FORMAT_PREMULTIPLIED, alpha === 'premultiplied' ? VG.TRUE : VG.FALSE);
    vg.seti(VG.FILTER_CHANNEL_MASK, channels);
    vg.setfv(VG.TILE_FILL_COLOR, TRANSPARENT);
  }

  private fill({ image }: Picture, colour: Colour, { x, y, width, height }: Rect): void {
    if (width <= 0 || height <= 0) return;
    const { vg } = this;
    // The caller clears its next frame with this.
    const background = vg.getfv(VG.CLEAR_COLOR);
    vg.setfv(VG.CLEAR_COLOR, colour);
    vg.clearImage(image, x, y, width, height);
    vg.setfv(VG.CLEAR_COLOR, background);
  }
}
