import { Box } from '../geometry/box.js';
import { clipToBox } from '../geometry/clip.js';
import type { Matrix } from '../geometry/matrix.js';
import { Polygons } from '../geometry/polygons.js';
import type { Image } from './image.js';
import { guardBand } from './placement.js';
import type { DeviceSurface } from './surface.js';

/** The quadrilateral that an image covers on the surface, within the guard band. */
export class ImageOutline {
  readonly bounds = new Box();
  private readonly corners = new Polygons();
  private readonly clipped = new Polygons();
  private readonly band = new Box();

  /** Undefined if a corner lies at or beyond the horizon, where section 10.8 draws nothing. */
  trace({ width, height }: Image, matrix: Matrix, surface: DeviceSurface): Polygons | undefined {
    const { corners, bounds, band, clipped } = this;
    corners.clear();
    bounds.clear();
    for (let corner = 0; corner < 4; corner++) {
      const u = corner === 1 || corner === 2 ? width : 0;
      const v = corner >= 2 ? height : 0;
      const w = matrix.w0 * u + matrix.w1 * v + matrix.w2;
      if (!(w > 0)) return undefined;
      const x = (matrix.sx * u + matrix.shx * v + matrix.tx) / w;
      const y = (matrix.shy * u + matrix.sy * v + matrix.ty) / w;
      corners.add(x, y);
      bounds.include(x, y);
    }
    corners.closeContour();
    const guard = guardBand(surface);
    if (band.set(-guard, -guard, guard, guard).contains(bounds)) return corners;
    clipToBox(corners, band, clipped);
    bounds.surround(band, 0);
    return clipped;
  }
}
