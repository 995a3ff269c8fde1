/** A path as OpenVG's standard format stores it. The arrays may be longer than their counts. */
export interface PathData {
  /** Segment commands: the type in bits 1 to 4, and bit 0 set where the coordinates are relative. */
  readonly segments: ArrayLike<number>;
  readonly segmentCount: number;
  /** Finite values, to be multiplied by `scale` and added to `bias`. */
  readonly coords: ArrayLike<number>;
  readonly coordCount: number;
  readonly scale: number;
  readonly bias: number;
}
