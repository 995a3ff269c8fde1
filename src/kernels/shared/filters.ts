// What the driver tells the image filters' kernels.

/** How a plane holds its pixels. */
export enum Storage {
  /** Stored pixels, as in a raster. */
  Bytes,
  /** Four 16-bit channels, in which `FIXED_ONE` stands for 1. */
  Fixed,
  Floats,
  /** Floats in groups of four pixels: a vector of reds, then the greens, blues and alphas. Only in the LMB. */
  Staged,
}

/** 128 times a byte. What is left of 15 bits is room for rounding errors. */
export const FIXED_ONE = 32640;

/** What `mapPixels` does between reading and writing. */
export enum PixelOperation {
  None,
  Lookup,
  LookupSingle,
  ColourMatrix,
  Bias,
  Arithmetic,
  Displace,
  /** These last make their result without staging a source. */
  Turbulence,
  DiffuseLight,
  SpecularLight,
}

/** How `combineRows` makes one pixel of those under its taps. */
export enum Combining {
  FixedSum,
  FloatSum,
  Least,
  Greatest,
}

/** `combineRows` works in whole blocks, so its planes' rows are padded to them. */
export const BLOCK_BYTES = 128;

export enum LightType {
  Distant,
  Point,
  Spot,
}

/** The side of the turbulence lattice, after which it repeats. */
export const LATTICE_SIDE = 256;
