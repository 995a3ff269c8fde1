// What recording a draw reads and keeps.

/** A box in path space that holds a fill or a stroke. Each vector is x, x, y, y, to go with a matrix's linear part. */
@unmanaged
export class Extent {
  centre: v128;
  halfSize: v128;
}

/** A shape starts with this, and its points follow. */
@unmanaged
export class ShapeHeader extends Extent {
  /** How far all the edges go along each axis, in strips, which bounds those that they cross under any transform. */
  travel: v128;
  /** A multiple of four. The gaps between contours count too. */
  edges: u32;
}

/** A rectangle of pixels. With two sides negated, the greater of two vectors is their union. */
@unmanaged
export class Window {
  minusLeft: i32;
  minusBottom: i32;
  right: i32;
  top: i32;
}

/** The part of a surface that draws can change. */
@unmanaged
export class Region {
  /** A window of floats, in whole blocks. */
  sides: v128;
  /** The kernels' floats are precise enough while no term of a transform is larger than this. */
  guardBand: v128;
}

/** Where on a surface one draw lands. Nothing outside its window is covered. */
@unmanaged
export class PlacementRecord extends Window {
  // The matrix: sx, shy, shx, sy; and tx, ty, twice.
  linear: v128;
  origin: v128;
  // The `Extent` of a draw that has no shape yet.
  centre: v128;
  halfSize: v128;
}

/** The batch that is being recorded. Its window is that of the work item of binning that is open. */
@unmanaged
export class OpenBatch extends Window {
  /** The next `EdgeRun` that is free. */
  run: usize;
  /** The open item takes up to this many more runs, and fewer than this many more edges, with no help from the host. */
  spareRuns: i32;
  spareEdges: i32;
  drawCount: u32;
  draws: usize;
  /** At most how many binned edges the batch makes. */
  binnedEdges: u32;
}
