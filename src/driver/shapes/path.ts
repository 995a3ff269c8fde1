import { Box } from '../../geometry/box.js';
import type { StoredPath } from '../../geometry/stored-path.js';
import type { CachedShape } from './shapes.js';

/** A path's data, with whatever the driver has cached from it. Call `Renderer.forgetPath` when the data changes. */
export class Path {
  /** Holds the path, though not tightly, while `measured`. */
  readonly bounds = new Box();
  measured = false;
  /** Its tessellations, newest first, which last as long as that generation of the cache. */
  fills: CachedShape | undefined = undefined;
  strokes: CachedShape | undefined = undefined;
  generation = 0;

  constructor(readonly data: StoredPath) {}
}
