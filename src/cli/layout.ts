/** Layout: an input's natural size and the size flags in; the picture's size and the input's place in it out. */
import { MAX_SURFACE_SIDE } from '../driver/renderer.js';

export const FITS = ['contain', 'width'] as const;

export interface Size {
  readonly width: number;
  readonly height: number;
}

export interface LayoutFlags extends Partial<Size> {
  readonly fit: (typeof FITS)[number];
  /** Counts where no side is given. */
  readonly scale?: number;
  /** Enlarges the finished layout by a whole number, for supersampling. */
  readonly magnification?: number;
}

export interface Layout extends Size {
  /** For `loadMatrix`: from the input's coordinates, with y down, to the surface's, with y up. */
  readonly matrix: number[];
}

/** The input is scaled uniformly and centred. A side that is not given follows from the other. */
export function layOut(natural: Size, flags: LayoutFlags): Layout {
  const scale = scaleFor(natural, flags);
  const width = flags.width ?? Math.max(1, Math.round(natural.width * scale));
  const height = flags.height ?? Math.max(1, Math.round(natural.height * scale));
  if (Math.max(width, height) > MAX_SURFACE_SIDE) {
    throw new RangeError(`the picture would be ${width}x${height}, but a side can be at most ${MAX_SURFACE_SIDE}`);
  }
  // A side that was only rounded to whole pixels is filled, so that no edge is left half covered.
  const [across, down] =
    flags.width && flags.height ? [scale, scale] : [width / natural.width, height / natural.height];
  const left = (width - natural.width * across) / 2;
  const top = (height + natural.height * down) / 2;
  const { magnification: m = 1 } = flags;
  return { width: m * width, height: m * height, matrix: [m * across, 0, 0, 0, -m * down, 0, m * left, m * top, 1] };
}

function scaleFor(natural: Size, { width, height, fit, scale = 1 }: LayoutFlags): number {
  if (width === undefined) return height === undefined ? scale : height / natural.height;
  if (height === undefined || fit === 'width') return width / natural.width;
  return Math.min(width / natural.width, height / natural.height);
}
