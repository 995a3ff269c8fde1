// A node that draws pixels, one to a unit, with the top left corner at its origin.
import type { RgbaImage } from '../../codec/rgba-image.js';
import { type Affine, IDENTITY } from '../affine.js';
import { type Rect, transformRect } from '../bounds.js';
import type { Painter } from '../drawing/painter.js';
import { applyOptions, type NodeOptions, SceneNode } from './node.js';

export interface BitmapOptions extends NodeOptions {
  readonly smooth?: boolean;
}

export class Bitmap extends SceneNode {
  /** Whether it is interpolated when it is scaled, rather than showing its pixels as squares. */
  smooth = true;
  readonly fadesByParts = true;

  /** The pixels are copied to the device when they are first drawn, so later changes to them do not show. */
  constructor(
    private ownPixels: RgbaImage,
    options?: BitmapOptions,
  ) {
    super();
    if (options) applyOptions(this, options);
  }

  get pixels(): RgbaImage {
    return this.ownPixels;
  }

  set pixels(pixels: RgbaImage) {
    this.ownPixels = pixels;
    this.changed();
  }

  outlineBounds(transform = IDENTITY): Rect {
    return transformRect(this.measure(), transform);
  }

  paint(painter: Painter, toPixels: Affine, opacity: number): void {
    painter.drawBitmap(this, toPixels, opacity);
  }

  protected measure(): Rect {
    return { x: 0, y: 0, width: this.pixels.width, height: this.pixels.height };
  }

  protected pickContent(_x: number, _y: number, _tolerance: number, asClip: boolean): SceneNode | undefined {
    return asClip ? undefined : this;
  }
}
