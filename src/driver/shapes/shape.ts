import { POINT_BYTES } from '../../kernels/shared/tiles.js';
import { ShapeHeader } from '../generated/layouts.js';

/** Polygons in device memory: a `ShapeHeader`, and then the points of an `EdgeRun`. */
export class Shape {
  /** As a signed integer, which V8 need not box. */
  address = 0;
  /** A multiple of four. The gaps between contours count too. */
  edgeCount = 0;

  get bytes(): number {
    return ShapeHeader.BYTES + (this.edgeCount + 1) * POINT_BYTES;
  }
}
