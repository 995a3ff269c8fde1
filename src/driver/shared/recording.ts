// What the driver and its WebAssembly agree on.

/** A batch ends before it would make more binned edges than this. */
export const MAX_BINNED_EDGES = 1 << 21;

/** Where a draw is. */
export enum Zone {
  /** Nothing of it is in the surface's region. */
  Outside,
  /** The kernels can transform it. */
  Near,
  /** It leaves the guard band, so the host must transform it, and clip it. */
  Far,
}
