// The records through which the host passes arguments and reads results. There is one of each, or two.

/** A path in OpenVG's standard format. */
@unmanaged
export class PathRecord {
  scale: f64;
  bias: f64;
  /** A byte for each. */
  segments: usize;
  segmentCount: u32;
  /** Finite floats or doubles. */
  coords: usize;
  coordCount: u32;
  datatype: i32;
  hasDoubles: bool;
}

/** A `StrokeStyle`. */
@unmanaged
export class StrokeRecord {
  width: f64;
  miterLimit: f64;
  dashPhase: f64;
  /** How far the stroke can reach beyond its centre line. */
  reach: f64;
  /** Doubles. */
  dashes: usize;
  dashCount: u32;
  cap: u32;
  join: u32;
  dashPhaseReset: bool;
}

@unmanaged
export class MatrixRecord {
  sx: f64;
  sy: f64;
  shx: f64;
  shy: f64;
  tx: f64;
  ty: f64;
}

@unmanaged
export class BoxRecord {
  minX: f64;
  minY: f64;
  maxX: f64;
  maxY: f64;
}

@unmanaged
export class PenRecord {
  x: f64;
  y: f64;
  tx: f64;
  ty: f64;
}

/** What the host needs to know of some polygons. */
@unmanaged
export class SizeRecord {
  /** How far all the edges go along each axis. Packing them sets this. */
  travelX: f64;
  travelY: f64;
  /** A multiple of four. The gaps between contours count too. */
  edgeCount: u32;
}

/** A part of a segment as a cubic, and what measuring needs to know of it. */
@unmanaged
export class PieceRecord {
  p0: v128;
  p1: v128;
  p2: v128;
  p3: v128;
  length: f64;
  opensSegment: bool;
  isMove: bool;
}

/** Scratch space, filled from `start` up to `end`, with room up to `limit`. */
@unmanaged
export class BufferRecord {
  start: usize;
  end: usize;
  limit: usize;
}
