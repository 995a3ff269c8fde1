/** A path in OpenVG's standard format, in the host's own arrays. */
export interface PathData {
  /** Segment commands: the type in bits 1 to 4, and bit 0 set where the coordinates are relative. */
  readonly segments: ArrayLike<number>;
  /** As many finite values as the segments take. */
  readonly coords: ArrayLike<number>;
}

/** By segment type: close, move, line, horizontal, vertical, quad, cubic, smooth quad, smooth cubic and four arcs. */
export const COORDS_PER_SEGMENT: readonly number[] = [0, 2, 2, 1, 1, 4, 6, 2, 4, 5, 5, 5, 5];
