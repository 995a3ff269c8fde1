// What the streamed and object schedules read and keep.
import { Plot } from './edge-table';
import { Draw } from './tile';

/** A node in one scanline's list. */
@unmanaged
export class ActiveEdge extends Plot {
  /** 0 at the end. */
  next: usize;
}

/** One vector of the paper's edge table. */
@unmanaged
export class Scanline {
  /** An ActiveEdge, or 0. */
  head: usize;
  /** Whether a byte could wrap, so that the mask has a word for each sample. */
  wide: bool;
}

/** One draw in a band of strips: the arguments of all three of its launches. */
@unmanaged
export class ScanlineJob extends Draw {
  drawNumber: u32;
  tile: usize;
  firstRow: u32;
  left: u32;
  right: u32;
  // Each of these four starts at the band's first row.
  tables: usize;
  scanlines: usize;
  /** The edge flags of the columns from `left` on. Zero between draws. */
  mask: usize;
  pixels: usize;
  maskStride: usize;
  stride: usize;
  /** Shared by all threads. */
  nextActiveEdge: usize;
  sampleShift: u8;
  packed565: bool;
  rounds565: bool;
  prefetches: bool;
  headsInLmb: bool;
  batchPixels: u32;
  /** The LMB offset of two buffers of flags, and then one of pixels. */
  batchBuffers: usize;
  flagBufferBytes: usize;
}

/** The strips that a draw may reach. */
@unmanaged
export class StripRange {
  first: u32;
  last: u32;
}

/** Consecutive draws. Each thread keeps a copy after its Tile. */
@unmanaged
export class ObjectJob {
  tile: usize;
  firstDraw: u32;
  /** A StripRange for each draw of the batch. */
  stripRanges: usize;
  sequencer: usize;
  rounds565: bool;
  /** The halves of the thread's local frame buffer: LMB offsets, which the prologue turns into addresses. */
  fillingHalf: usize;
  otherHalf: usize;
  halfBytes: usize;
  filledBytes: usize;
}
