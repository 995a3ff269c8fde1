/** Where a draw is. */
export enum Zone {
  /** Nothing of it is in the surface's region. */
  Outside,
  /** The kernels can transform it. */
  Near,
  /** It leaves the guard band, so the host must transform it, and clip it. */
  Far,
}
