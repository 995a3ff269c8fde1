// A geometry as an OpenVG path. Paths hold float32, so one whose origin is far from the view is given a nearer one.
import { VG } from '../../vg-api/constants.js';
import type { Context } from '../../vg-api/context.js';
import type { VGPath } from '../../vg-api/handles.js';
import { type Affine, IDENTITY, invert, multiply, transformPoint, translation } from '../affine.js';
import type { Rect } from '../bounds.js';
import type { Geometry } from '../geometry.js';

/** With its origin this many pixels from the view, a float32 coordinate is right to 1/128 of a pixel. */
const FARTHEST_ORIGIN_PX = 2 ** 17;

export class BoundPath {
  readonly handle: VGPath;
  /** From the path's coordinates to the geometry's. */
  toGeometry = IDENTITY;
  private filled = false;

  constructor(
    private readonly vg: Context,
    private readonly geometry: Geometry,
  ) {
    this.handle = vg.createPath(VG.PATH_FORMAT_STANDARD, VG.PATH_DATATYPE_F, 1, 0, 0, 0, VG.PATH_CAPABILITY_APPEND_TO);
  }

  /** Makes the path ready to draw in `view`, and returns its matrix. */
  place(toPixels: Affine, view: Rect): Affine {
    const matrix = multiply(toPixels, this.toGeometry);
    const isFar = Math.abs(matrix[4] - view.x) + Math.abs(matrix[5] - view.y) > FARTHEST_ORIGIN_PX;
    const fromPixels = isFar && invert(toPixels);
    if (!fromPixels) {
      if (!this.filled) this.fill(this.geometry.coords);
      return matrix;
    }
    const { x, y } = transformPoint(fromPixels, view.x, view.y);
    this.toGeometry = translation(x, y);
    this.fill(this.geometry.coordsFrom(x, y));
    return multiply(toPixels, this.toGeometry);
  }

  private fill(coords: readonly number[]): void {
    if (this.filled) this.vg.clearPath(this.handle, VG.PATH_CAPABILITY_APPEND_TO);
    this.vg.appendPathData(this.handle, this.geometry.segments, coords);
    this.filled = true;
  }
}
