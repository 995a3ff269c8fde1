// The arguments of the pixel transfer and blit kernels.

/** One end of a transfer: rows of pixels in one format. A per-channel word has a byte for each of R, G, B and A. */
@unmanaged
export class PixelRows {
  start: usize;
  stride: u32;
  bits: u32;
  /** A set of `FormatTrait`. */
  traits: u32;
  /** Per channel, its largest level. */
  maxima: u32;
  /** Per channel, 255 if the format lacks it. */
  missing: u32;
  /** Per channel, its position in a pixel. */
  shifts: u32;
}

/** Followed by the source's `PixelRows` and then the target's. */
@unmanaged
export class Conversion {
  width: u32;
  height: u32;
  rowsPerItem: u32;
  /** The most pixels that the buffers hold: a multiple of 8, so that a run is whole bytes in any format. */
  runLength: u32;
  /** How many pixels come before a source row's first one, in the same byte. */
  skipped: u32;
  recolouring: u32;
  /** Offsets in the LMB. */
  input: usize;
  stored: usize;
  output: usize;
}

/** Both ends are stored pixels. */
@unmanaged
export class Blit {
  width: u32;
  height: u32;
  rowsPerItem: u32;
  runLength: u32;
  source: usize;
  sourceStride: u32;
  target: usize;
  targetStride: u32;
  /** The premultiplied pixel that multiplies the source's. */
  tint: u32;
  /** Whether the source's pixels are still to be multiplied by their alpha. */
  straight: bool;
  /** Offsets in the LMB. */
  input: usize;
  below: usize;
  output: usize;
}
