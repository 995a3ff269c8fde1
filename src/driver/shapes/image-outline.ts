import { Box } from '../../geometry/box.js';
import type { Matrix } from '../../geometry/matrix.js';
import { Polygons } from '../../geometry/polygons.js';
import type { Image } from '../images/image.js';
import type { DeviceSurface } from '../surface.js';

/** The quadrilateral that an image covers on the surface, within the guard band. */
export class ImageOutline {
  readonly bounds = new Box();
  private readonly corners = new Float64Array(8);
  private leavesBand = false;
  private readonly band = new Box();

  /** False if a corner lies at or beyond the horizon, where section 10.8 draws nothing. */
  trace({ width, height }: Image, matrix: Matrix, surface: DeviceSurface): boolean {
    const { corners, bounds, band } = this;
    bounds.clear();
    for (let corner = 0; corner < 4; corner++) {
      const u = corner === 1 || corner === 2 ? width : 0;
      const v = corner >= 2 ? height : 0;
      const w = matrix.w0 * u + matrix.w1 * v + matrix.w2;
      if (!(w > 0)) return false;
      const x = (matrix.sx * u + matrix.shx * v + matrix.tx) / w;
      const y = (matrix.shy * u + matrix.sy * v + matrix.ty) / w;
      bounds.include((corners[2 * corner] = x), (corners[2 * corner + 1] = y));
    }
    const guard = surface.guardBand;
    this.leavesBand = !band.set(-guard, -guard, guard, guard).contains(bounds);
    if (this.leavesBand) bounds.copy(band);
    return true;
  }

  /** Of the image last traced. */
  polygons(): Polygons {
    const polygons = Polygons.through(this.corners);
    return this.leavesBand ? polygons.clip(this.band) : polygons;
  }
}
