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

/** Takes a path as it is made: each segment's command and its coordinates, in user units. */
export interface PathSink {
  addCommand(command: number): void;
  addValue(value: number): void;
}

/** Segments on their way into a path, with coordinates in user units. */
export interface Segments {
  readonly commands: number[];
  readonly values: number[];
}

/** By segment type: close, move, line, horizontal, vertical, quad, cubic, smooth quad, smooth cubic and four arcs. */
export const COORDS_PER_SEGMENT: readonly number[] = [0, 2, 2, 1, 1, 4, 6, 2, 4, 5, 5, 5, 5];
