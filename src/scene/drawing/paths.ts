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
  /** What the path has been filled with. */
  private held: Geometry | undefined = undefined;

  constructor(
    private readonly vg: Context,
    public geometry: Geometry,
  ) {
    this.handle = vg.createPath(VG.PATH_FORMAT_STANDARD, VG.PATH_DATATYPE_F, 1, 0, 0, 0, VG.PATH_CAPABILITY_APPEND_TO);
  }

  /** Makes the path ready to draw in `view`, and returns its matrix. */
  place(toPixels: Affine, view: Rect): Affine {
    if (this.held !== this.geometry) this.toGeometry = IDENTITY;
    const matrix = multiply(toPixels, this.toGeometry);
    const isFar = Math.abs(matrix[4] - view.x) + Math.abs(matrix[5] - view.y) > FARTHEST_ORIGIN_PX;
    const fromPixels = isFar && invert(toPixels);
    if (!fromPixels) {
      if (this.held !== this.geometry) this.fill(this.geometry.coords);
      return matrix;
    }
    const { x, y } = transformPoint(fromPixels, view.x, view.y);
    this.toGeometry = translation(x, y);
    this.fill(this.geometry.coordsFrom(x, y));
    return multiply(toPixels, this.toGeometry);
  }

  private fill(coords: readonly number[]): void {
    if (this.held) this.vg.clearPath(this.handle, VG.PATH_CAPABILITY_APPEND_TO);
    this.vg.appendPathData(this.handle, this.geometry.segments, coords);
    this.held = this.geometry;
  }
}

/** In a scene that is drawn once, most geometries are too. They take turns in one path, and so leave nothing behind. */
export class PassingPath {
  private path: BoundPath | undefined = undefined;
  private readonly seen = new Set<Geometry>();

  constructor(private readonly vg: Context) {}

  /** Undefined for a geometry that has come before, other than just now, and so deserves a path of its own. */
  lendTo(geometry: Geometry): BoundPath | undefined {
    const { path, seen } = this;
    if (path?.geometry === geometry) return path;
    if (seen.size === seen.add(geometry).size) return undefined;
    if (path) path.geometry = geometry;
    return (this.path ??= new BoundPath(this.vg, geometry));
  }

  release(): void {
    if (this.path) this.vg.destroyPath(this.path.handle);
  }
}
