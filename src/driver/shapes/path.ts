import type { Box } from '../../geometry/box.js';
import type { StoredPath } from '../../geometry/stored-path.js';
import type { CachedShape } from './shape.js';

/** A path's data, with whatever the driver has cached from it. Call `Renderer.forgetPath` when the data changes. */
export interface Path {
  readonly data: StoredPath;
  /** Holds the path, though not tightly, while `measured`. */
  readonly bounds: Box;
  measured: boolean;
  /** Its tessellations, the latest to be drawn first, which last as long as that generation of the cache. */
  fills: CachedShape | undefined;
  strokes: CachedShape | undefined;
  generation: number;
  /** The first fill's `record`, here to save each draw a cache miss. */
  fillRecord: number;
}
