// The records of binning: from a path's points to each strip's edges.

/** A box in path space that holds a fill or a stroke. Each vector is x, x, y, y, to go with a matrix's linear part. */
@unmanaged
export class Extent {
  centre: v128;
  halfSize: v128;
}

/** Consecutive edges of one draw. Edge i runs from point i to point i + 1, and is no edge if either is NaN. */
@unmanaged
export class EdgeRun {
  sx: f32;
  shy: f32;
  shx: f32;
  sy: f32;
  tx: f32;
  ty: f32;
  /** Pairs of f32. */
  points: usize;
  /** A multiple of four, with `UNPLACED` added if the draw may not show. Then an `Extent` comes before the points. */
  edgeCount: u16;
  draw: u16;
}

/** One work item of binning. It has a private Bin for each strip that its edges can reach. */
@unmanaged
export class BinItem {
  runs: usize;
  runsEnd: usize;
  bins: usize;
  firstStrip: u16;
  lastStrip: u16;
}

/** A list of chunks, each aligned to its size. Every field is 0 while it is empty. */
@unmanaged
export class Bin {
  first: Chunk;
  /** Where the next edge goes. On a chunk boundary, there is no room for it. */
  cursor: usize;
  chunks: u32;
  chunkBytes: usize;
}

/** The first vector of a chunk. BinnedEdges fill the rest. */
@unmanaged
export class Chunk {
  next: Chunk;
}

/** An edge on the surface. Nothing in it but the order of its rows depends on which way it runs. */
@unmanaged
export class BinnedEdge {
  /** On its lowest sample row. */
  x: f32;
  /** Pixels for each sample row. */
  slope: f32;
  /** The sample row at each end plus `ROW_BIAS`, over the low and the high byte of the draw's number. */
  from: u32;
  to: u32;
}

@unmanaged
export class BinJob {
  // The window of the region.
  minusLeft: f32;
  minusBottom: f32;
  right: f32;
  top: f32;
  items: usize;
  /** Shared by all threads. */
  nextSlab: usize;
  chunkBytes: usize;
  slabBytes: usize;
  /** Samples a pixel, as a power of two. */
  sampleShift: u32;
  stagingEdges: u32;
  // LMB offsets.
  itemBuffer: usize;
  runBuffer: usize;
  pointBuffer: usize;
  stagedEdges: usize;
  stagedStrips: usize;
  binBuffer: usize;
  binBufferBytes: usize;
  // Each thread's own.
  nextChunk: usize;
  slabEnd: usize;
  rowStep: v128;
  perRowStep: v128;
  /** The sample rows of the item in hand. */
  firstRow: v128;
  endRow: v128;
}
