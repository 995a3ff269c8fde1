// What placing and recording a draw read and keep.

/** The part of a surface that draws can change. */
@unmanaged
export class Region {
  /** A window, in whole blocks. */
  sides: v128;
  /** The kernels' floats are precise enough while no term of a transform is larger than this. */
  guardBand: v128;
}

/** The pixels that one draw may cover. */
@unmanaged
export class PlacementRecord {
  minusLeft: i32;
  minusBottom: i32;
  right: i32;
  top: i32;
}

/** The last matrix and tolerance that a bucket of scales was found for. */
@unmanaged
export class LatestBucket {
  linear: v128;
  tolerance: f64;
  bucket: i32;
}

/** What an unplaced draw needs of a shape. The bounds hold under any matrix of its bucket, but only at this tolerance. */
@unmanaged
export class ShapeRecord {
  tolerance: f64;
  binnedEdges: f64;
  /** In pixels, from the path's origin. */
  reach: f32;
  bucket: i32;
  points: usize;
  edgeCount: i32;
  flags: u32;
}

/** How far a batch has got, and what more its open work item takes. */
@unmanaged
export class Tally {
  /** A bound on the entries that the batch's draws put in bins. */
  binnedEdges: f64;
  draws: usize;
  drawCount: u32;
  nextRun: usize;
  /** The item takes up to this many more runs, and fewer than this many more edges. */
  spareRuns: i32;
  spareEdges: i32;
  /** How far from the surface's origin an unplaced draw may reach, along each axis. */
  unplacedReach: f32;
  hasUnplaced: bool;
}
