// A drawing's own size and the size that is asked for in; the picture's size and the drawing's place in it out.
import type { Affine } from './affine.js';
import type { Size } from './bounds.js';

/** Given both sides: show all of the drawing, or fill the width and crop. */
export const FITS = ['contain', 'width'] as const;

export interface FramingOptions extends Partial<Size> {
  readonly fit?: (typeof FITS)[number];
  /** Counts where no side is given. */
  readonly scale?: number;
}

export interface Framing extends Size {
  /** From the drawing's coordinates to the picture's pixels, both with y down. */
  readonly transform: Affine;
}

/** The drawing is scaled uniformly and centred. A side that is not given follows from the other. */
export function framingOf(natural: Size, options: FramingOptions): Framing {
  const scale = scaleFor(natural, options);
  const width = options.width ?? Math.max(1, Math.round(natural.width * scale));
  const height = options.height ?? Math.max(1, Math.round(natural.height * scale));
  if (options.width === undefined || options.height === undefined) {
    // A side that was only rounded to whole pixels is filled, so that no edge is left half covered.
    return { width, height, transform: [width / natural.width, 0, 0, height / natural.height, 0, 0] };
  }
  const left = (width - natural.width * scale) / 2;
  const top = (height - natural.height * scale) / 2;
  return { width, height, transform: [scale, 0, 0, scale, left, top] };
}

function scaleFor(natural: Size, { width, height, fit, scale = 1 }: FramingOptions): number {
  if (width === undefined) return height === undefined ? scale : height / natural.height;
  if (height === undefined || fit === 'width') return width / natural.width;
  return Math.min(width / natural.width, height / natural.height);
}
