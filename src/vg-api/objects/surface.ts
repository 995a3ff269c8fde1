// The object behind a VGSurfaceQVG, and behind a context's own surface.

import type { DrawState } from '../../driver/draw-state.js';
import type { Renderer, Surface, SurfaceShape } from '../../driver/renderer.js';
import { MaskOperation } from '../../kernels/shared/masks.js';
import { SharedObject } from './shared-object.js';

/** What a context can draw into: a surface or an image. It lasts for as long as one is attached. */
export interface Target {
  readonly pixels: Surface;
  /** An image does not say: it has a mask if the context's `mask` option is on. */
  readonly hasMask?: boolean;
  attach(user: DrawState): void;
  detach(user: DrawState): void;
}

export class SurfaceObject extends SharedObject implements Target {
  static readonly kind = 'surface';

  readonly parameters = undefined;
  pixels: Surface;
  /** Whether its pixels are cut into regions, which fixes its size. */
  isDivided: boolean;
  private readonly users = new Set<DrawState>();

  constructor(
    private readonly renderer: Renderer,
    shape: SurfaceShape,
    readonly hasMask: boolean,
  ) {
    super();
    this.isDivided = shape.region.width < shape.width || shape.region.height < shape.height;
    this.pixels = renderer.createSurface(shape);
  }

  attach(user: DrawState): void {
    this.retain();
    this.users.add(user);
  }

  detach(user: DrawState): void {
    this.users.delete(user);
    this.release();
  }

  /** Keeps the lower left corner in place. If there is no room, nothing changes. */
  resize(width: number, height: number): void {
    const { renderer, pixels: old } = this;
    if (width === old.width && height === old.height) return;
    const { masks } = renderer;
    const region = { x: 0, y: 0, width, height };
    let unused = renderer.createSurface({ width, height, format: old.format, region });
    try {
      renderer.images.copy(unused, region, old, 0, 0);
      masks.combine(masks.of(unused), region, MaskOperation.Set, masks.of(old), 0, 0);
      [this.pixels, unused] = [unused, old];
      for (const user of this.users) user.change({ surface: this.pixels });
    } finally {
      renderer.destroySurface(unused);
    }
  }

  protected dispose(): void {
    this.renderer.destroySurface(this.pixels);
  }
}
