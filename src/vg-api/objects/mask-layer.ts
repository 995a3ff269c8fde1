// The object behind a VGMaskLayer.

import type { Mask, MaskRenderer } from '../../driver/clipping/mask.js';
import { SharedObject } from './shared-object.js';

export class MaskLayerObject extends SharedObject {
  static readonly kind = 'mask layer';

  readonly parameters = undefined;
  readonly values: Mask;

  constructor(
    private readonly masks: MaskRenderer,
    width: number,
    height: number,
  ) {
    super();
    this.values = masks.createLayer(width, height);
  }

  protected dispose(): void {
    this.masks.destroyLayer(this.values);
  }
}
