import { SRGB_BW_1 } from '../../driver/pixel-format.js';
import { MAX_REGION_SIDE, MAX_SURFACE_SIDE } from '../../driver/renderer.js';
import { BLOCK_COLUMNS, STRIP_ROWS } from '../../kernels/shared/tiles.js';
import { type Flag, requireFormat, requireInside, requireSide, toInt } from '../arguments.js';
import { Chapter } from '../chapter.js';
import { type Enum, VG } from '../constants.js';
import type { ContextState } from '../context-state.js';
import { illegalArgument, Refusal } from '../errors.js';
import type { VGImage, VGSurfaceQVG } from '../handles.js';
import { ImageAsRegion, ImageObject, usableImage } from '../objects/image.js';
import { SurfaceObject, type Target } from '../objects/surface.js';

/** What EGL does for surfaces (section 4.2): making them, resizing them, and choosing what a context draws into. */
export class SurfaceCalls extends Chapter {
  /** Makes a surface whose channels are all zero. Every context that shares this one's objects can draw into it. */
  createSurfaceQVG(
    format: Enum<'VGImageFormat'> | Enum<'VGSurfaceFormatQVG'>,
    width: number,
    height: number,
    mask: Flag,
  ): VGSurfaceQVG {
    const { objects, renderer } = this.state;
    const pixelFormat = format === VG.sBW_1_QVG ? SRGB_BW_1 : requireFormat('format', format);
    const size = requireSize(width, height);
    const shape = { ...size, format: pixelFormat, region: { x: 0, y: 0, ...size } };
    return objects.add(SurfaceObject, new SurfaceObject(renderer, shape, Boolean(mask))) as VGSurfaceQVG;
  }

  /** Ends a surface's handle. A context that draws into it goes on doing so. */
  destroySurfaceQVG(surface: VGSurfaceQVG): void {
    this.state.objects.destroy(SurfaceObject, surface, 'surface');
  }

  /**
   * Resizes a surface, or with `VG.INVALID_HANDLE` the context's own. Pixels and mask keep their place from the lower
   * left corner. New pixels are zero, and the mask is 1 there.
   */
  resizeSurfaceQVG(surface: VGSurfaceQVG, width: number, height: number): void {
    const { objects, ownSurface } = this.state;
    const object = surface === VG.INVALID_HANDLE ? ownSurface : objects.get(SurfaceObject, surface, 'surface');
    const size = requireSize(width, height);
    if (object.isDivided) throw illegalArgument('surface', 'holds only a region, so it cannot be resized');
    object.resize(size.width, size.height);
  }

  /**
   * Makes an image or a surface the drawing surface. `VG.INVALID_HANDLE` restores the context's own. Each keeps its own
   * mask. Until another target is set, an image can only be queried or destroyed.
   *
   * @example
   * vg.setTargetQVG(layer);
   * vg.drawPath(path, VG.FILL_PATH);
   * vg.setTargetQVG(VG.INVALID_HANDLE);
   * vg.drawImage(layer);
   */
  setTargetQVG(target: VGImage | VGSurfaceQVG): void {
    this.state.bindTarget(requireTarget(this.state, target));
  }

  /**
   * Draws into an image as into the region at (`x`, `y`) of a surface of `width` by `height`, which has no mask. Its
   * pixels are exactly those of the whole surface, which moving the matrices would not give, as floats round
   * differently. `x` and `y` are multiples of 8.
   */
  setTargetRegionQVG(image: VGImage, x: number, y: number, width: number, height: number): void {
    const { state } = this;
    const object = drawableImage(state, image, 'image');
    const region = { ...object.pixels.region, x: toInt(x), y: toInt(y) };
    const size = requireSize(width, height, MAX_SURFACE_SIDE);
    requireInside(region, { x: 0, y: 0, ...size }, 'surface');
    if (region.x % BLOCK_COLUMNS !== 0) throw illegalArgument('x', `must be a multiple of ${BLOCK_COLUMNS}, not ${x}`);
    if (region.y % STRIP_ROWS !== 0) throw illegalArgument('y', `must be a multiple of ${STRIP_ROWS}, not ${y}`);
    const pixels = state.renderer.images.asRegion(object.pixels, { ...size, format: object.pixels.format, region });
    state.bindTarget(new ImageAsRegion(object, pixels));
  }
}

function requireSize(width: number, height: number, longest = MAX_REGION_SIDE): { width: number; height: number } {
  return { width: requireSide('width', width, longest), height: requireSide('height', height, longest) };
}

function requireTarget(state: ContextState, handle: number): Target {
  if (handle === VG.INVALID_HANDLE) return state.ownSurface;
  const object = state.objects.find(handle);
  return object instanceof SurfaceObject ? object : drawableImage(state, handle, 'target');
}

function drawableImage({ objects, target }: ContextState, handle: number, argument: string): ImageObject {
  const current = target instanceof ImageAsRegion ? target.image : target;
  if (current instanceof ImageObject && current === objects.find(handle)) return current;
  const image = usableImage(objects, handle, argument);
  if (!image.isEntangled) return image;
  throw new Refusal(VG.IMAGE_IN_USE_ERROR, argument, 'must not be a child image, a parent, a pattern or a glyph');
}
