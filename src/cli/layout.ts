/** Layout: an input's natural size and the size flags in; a surface's size and the path matrix for it out. */
import { MAX_SURFACE_SIDE } from '../driver/renderer.js';
import type { Size } from '../scene/bounds.js';
import { framingOf, type FramingOptions } from '../scene/framing.js';

export interface LayoutFlags extends FramingOptions {
  /** Enlarges the finished layout by a whole number, for supersampling. */
  readonly magnification?: number;
}

export interface Layout extends Size {
  /** For `loadMatrix`: from the input's coordinates, with y down, to the surface's, with y up. */
  readonly matrix: number[];
}

export function layOut(natural: Size, flags: LayoutFlags): Layout {
  const { width, height, transform } = framingOf(natural, flags);
  if (Math.max(width, height) > MAX_SURFACE_SIDE) {
    throw new RangeError(`the picture would be ${width}x${height}, but a side can be at most ${MAX_SURFACE_SIDE}`);
  }
  const { magnification = 1 } = flags;
  const [across, , , down, left, top] = transform.map((value) => magnification * value);
  const size = { width: magnification * width, height: magnification * height };
  return { ...size, matrix: [across, 0, 0, 0, -down, 0, left, size.height - top, 1] };
}
