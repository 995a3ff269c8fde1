import type { PathData } from '../geometry/path-data.js';

/** A path's data, with whatever the driver has cached from it. Call `Renderer.forgetPath` when the data changes. */
export class Path {
  constructor(readonly data: PathData) {}
}
