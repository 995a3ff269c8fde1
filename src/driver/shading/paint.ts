import { PaintType, Spread, Tiling } from '../../kernels/shared/modes.js';
import type { Image } from '../images/image.js';
import { NEVER_CACHED } from '../memory/cache-memory.js';
import type { Ramp } from './ramps.js';

/** A stop is an offset, and then red, green, blue and alpha. */
export const STOP_SIZE = 5;

/** What a paint looks like. Every number is finite, and colours are straight sRGBA within 0..1. */
export class Paint {
  // What each draw reads comes first, to share a cache line.
  type = PaintType.Colour;
  /** The colour, as `bytesWord` gives it. */
  bytes = 255 << 24;
  spread = Spread.Pad;
  /** Set this when the type, the line or the circles change. */
  moved = true;
  // What the driver has cached, in that generation. Call `Renderer.forgetPaint` when the stops, their mix or spread change.
  generation = NEVER_CACHED;
  /** The address of its `GradientRecord`, as a signed integer. */
  gradient = 0;
  ramps: Ramp | undefined = undefined;
  red = 0;
  green = 0;
  blue = 0;
  alpha = 1;
  /** x0, y0, x1, y1. */
  linear: readonly number[] = [0, 0, 1, 0];
  /** Centre x and y, focus x and y, radius. The focus may lie outside the circle, and the radius may be 0 or less. */
  radial: readonly number[] = [0, 0, 0, 0, 1];
  /** If it is not negative, a radial gradient starts from a circle around its focus, wherever that lies. */
  focalRadius = -1;
  /** Offset, red, green, blue and alpha of each stop, in order, from offset 0 to offset 1. Replaced, never edited. */
  stops: readonly number[] = [0, 0, 0, 0, 1, 1, 1, 1, 1, 1];
  /** Whether colours are premultiplied before they are interpolated. */
  premultipliedRamp = true;
  /** There is one whenever the type is `Pattern`. */
  pattern: Image | undefined = undefined;
  tiling = Tiling.Fill;
}
