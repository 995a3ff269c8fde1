// Images, and all that the API asks of the driver about them and about copying pixels.
import type { Matrix } from '../../geometry/matrix.js';
import type { DrawState } from '../draw-state.js';
import type { PixelFormat } from '../pixel-format.js';
import type { HostPixels, Rect, Surface, SurfaceShape } from '../renderer.js';

/** A surface whose region is the whole of it. */
export interface Image extends SurfaceShape {
  /** Bit `q` is set if it may be drawn with `ImageQuality` q. */
  readonly allowedQualities: number;
}

/** Pixels outside the source or the target of a copy are ignored. Its source is given by its lower left corner. */
export interface ImageRenderer {
  /** Its channels start as zeros. It can be a `DrawState`'s surface, which a child cannot. */
  create(format: PixelFormat, width: number, height: number, allowedQualities: number): Image;
  /** Shares the pixels of `area`, which lies inside `parent`. */
  child(parent: Image, area: Rect): Image;
  /** The pixels that `create` made, as the region of a larger surface. The region starts at the corner of a block. */
  asRegion(image: Image, shape: SurfaceShape): Surface;
  /** Frees what `create` made, when neither it nor any child will be named again. */
  destroy(image: Image): void;
  /** `colour` is straight sRGBA. */
  clear(image: Image, area: Rect, colour: readonly number[]): void;
  read(from: Surface, area: Rect, to: HostPixels): void;
  write(to: Surface, area: Rect, from: HostPixels): void;
  copy(to: Surface, area: Rect, from: Surface, x: number, y: number): void;
  writeToSurface(state: DrawState, area: Rect, from: HostPixels): void;
  copyToSurface(state: DrawState, area: Rect, from: Surface, x: number, y: number): void;
  /** `toSurface` may be projective. */
  draw(state: DrawState, image: Image, toSurface: Matrix): void;
}
