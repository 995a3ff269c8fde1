// Pixels as OpenVG images: the full size, and as many halvings of it as have been needed for drawing it small.
import type { RgbaImage } from '../../codec/rgba-image.js';
import { VG } from '../../vg-api/constants.js';
import { scaling } from '../affine.js';
import type { Painter } from './painter.js';
import { createLayer, type Target } from './targets.js';

export class BoundBitmap {
  private readonly levels: Target[];

  constructor(
    private readonly painter: Painter,
    { width, height, data }: RgbaImage,
  ) {
    const full = createLayer(painter.vg, width, height);
    painter.vg.imageSubData(full.image, data, -4 * width, VG.sABGR_8888, 0, 0, width, height);
    this.levels = [full];
  }

  /** The smallest version that still has a pixel for each one of the target, so that interpolation skips none. */
  levelFor(scale: number): Target {
    const { painter, levels } = this;
    let level = 0;
    for (; scale * 2 ** level <= 0.5; level++) {
      const { image, view } = levels[level];
      if (view.width === 1 && view.height === 1) break;
      if (level + 1 < levels.length) continue;
      const [width, height] = [Math.ceil(view.width / 2), Math.ceil(view.height / 2)];
      const half = createLayer(painter.vg, width, height);
      levels.push(half);
      painter.within(half, () => painter.drawImage(image, scaling(width / view.width, height / view.height), 1, true));
    }
    return levels[level];
  }

  destroy(): void {
    for (const { image } of this.levels) this.painter.vg.destroyImage(image);
  }
}
