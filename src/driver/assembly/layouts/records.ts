// What placing a draw reads and keeps.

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
