// Masks, and all that the API asks of the driver about them.
import type { MaskOperation } from '../../kernels/shared/masks.js';
import type { DrawState } from '../draw-state.js';
import type { Image } from '../images/image.js';
import type { Path } from '../shapes/path.js';
import type { Rect, Surface } from '../renderer.js';

/** A mask layer, or the mask of a surface. Its values are 0 to 255, and all start as 255. */
export interface Mask {
  readonly region: Rect;
}

/**
 * An `area` may reach outside the target or the source, and is ignored there. An `operation` is neither `Clear` nor
 * `Fill`. A state stands for the mask of its surface.
 */
export interface MaskRenderer {
  createLayer(width: number, height: number): Mask;
  destroyLayer(layer: Mask): void;
  of(surface: Surface): Mask;
  fill(state: DrawState, area: Rect, value: 0 | 255): void;
  fillLayer(layer: Mask, area: Rect, value: number): void;
  /** (`x`, `y`) is where the lower left corner of `area` lies in `from`. */
  combine(to: Mask, area: Rect, operation: MaskOperation, from: Mask, x: number, y: number): void;
  /** The image's lower left corner goes to that of `area`. */
  combineImage(to: Mask, area: Rect, operation: MaskOperation, from: Image): void;
  /** Combines the whole mask with the scissored coverage of a path. */
  combinePath(state: DrawState, operation: MaskOperation, path: Path, stroked: boolean): void;
}
