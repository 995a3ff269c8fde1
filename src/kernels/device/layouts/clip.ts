// Scissors and masks, as draws and mask operations see them.
import { Draw } from './tile';

/** Which pixels a draw may change. */
@unmanaged
export class Clip {
  left: u16;
  right: u16;
  bottom: u16;
  top: u16;
  /** With several scissor rectangles, a `ScissorStrip` for each strip of the region. Otherwise 0. */
  strips: usize;
  /** The mask that scales its coverage, or 0. */
  mask: usize;
}

/** A strip's `ScissorSpan`s, from left to right. */
@unmanaged
export class ScissorStrip {
  spans: usize;
  spansEnd: usize;
}

@unmanaged
export class ScissorSpan {
  left: u32;
  right: u32;
  /** A bit for each row of the strip that is inside. */
  rows: u32;
}

/** In the LMB, it stands in for a draw whose coverage must be cut to some rows, or masked, on its way to `painted`. */
@unmanaged
export class Stencil extends Draw {
  painted: Draw;
  mask: usize;
  rows: u32;
}

/** The arguments of `combineMask`. Rows count from the start of the target's storage. */
@unmanaged
export class MaskJob {
  /** The rectangle's first column, in the first strip of the storage. */
  target: usize;
  targetStride: usize;
  width: u32;
  bottom: i32;
  top: i32;
  /** An image's first pixel; or a mask's first column, in the strip that has its first row. */
  source: usize;
  sourceStride: usize;
  /** The columns that are combined at once: a multiple of four. */
  runLength: u32;
  // LMB offsets.
  sourceBuffer: usize;
  valueBuffer: usize;
  targetBuffer: usize;
  sourceKind: u8;
  operation: u8;
  /** A constant's value; a mask's first row within its strip; or which of an image's channels. */
  detail: u8;
}
