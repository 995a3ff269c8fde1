// The sizes and choices that the driver and the rasteriser agree on.

/** A strip is this many pixel rows, and a tile is a run of a strip's columns. */
export const STRIP_ROWS = 8;
/** A tile's colours are tracked in square blocks. Strips and blocks are aligned to the whole surface. */
export const BLOCK_COLUMNS = 8;
/** A column of a tile's colours: rows 0 to 3, then rows 4 to 7. */
export const COLUMN_BYTES = 32;

/** A point of a shape is two floats. */
export const POINT_BYTES = 8;

/** Marks a run of edges that the host has not placed, so that binning has to cull it. */
export const UNPLACED = 1;

/** A local frame buffer holds four pixels of a row with each address. */
export const FRAGMENT_BYTES = 20;

/** A draw's `opacity` when its paint hides what is under it: 255 for each of 16 samples. */
export const OPAQUE = 16 * 255;

/** How a draw turns coverage into colours. */
export enum Pipeline {
  /** One colour, mixed in by integer arithmetic. */
  Solid,
  LinearRamp,
  RadialRamp,
  /** Floating point, for any paint, blend mode and format. */
  General,
  /** Changes the mask at `shader`, not the colours: covered values move towards `colour`, 0 or 255. Always clipped. */
  Mask,
  /** Only in the LMB: see `Stencil`. */
  Stencil,
}

export enum DrawFlags {
  NonZero = 1,
  /** Worth looking for columns without edges. Only a hint: the pixels are the same. */
  Wide = 2,
  Clipped = 4,
  /** The general pipeline paints one colour. */
  Flat = 8,
  /** A ramp and the surface both have straight alpha. */
  Straight = 16,
}
