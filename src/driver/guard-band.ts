// Geometry that leaves the guard band is transformed and clipped on the host, in doubles, so that it does not bend.
import { Box } from '../geometry/box.js';
import { clipToBox } from '../geometry/clip.js';
import { MAX_FLOAT } from '../geometry/float32.js';
import type { Matrix } from '../geometry/matrix.js';
import { Polygons } from '../geometry/polygons.js';
import { guardBand } from './placement.js';
import type { DeviceSurface } from './surface.js';

const { abs, fround } = Math;

/** As the kernels do it where they could, so that an edge shared with an unclipped path stays watertight. */
function transformed(xFactor: number, yFactor: number, offset: number, x: number, y: number, guard: number): number {
  const fitsFloats = abs(xFactor * x) + abs(yFactor * y) + abs(offset) <= guard && abs(x) + abs(y) <= MAX_FLOAT;
  if (!fitsFloats) return xFactor * x + yFactor * y + offset;
  return fround(fround(fround(xFactor * fround(x)) + fround(yFactor * fround(y))) + offset);
}

/** Both methods use the whole surface, never the region, so that every region of it draws the same edges. */
export class GuardBand {
  private readonly box = new Box();
  private readonly clipped = new Polygons();

  /** The part of path space that the surface shows. The matrix is invertible. */
  viewThrough({ sx, shy, shx, sy, tx, ty }: Matrix, { width, height }: DeviceSurface): Box {
    const determinant = sx * sy - shx * shy;
    const { box } = this;
    box.clear();
    for (let corner = 0; corner < 4; corner++) {
      const x = (corner & 1 ? width + 1 : -1) - tx;
      const y = (corner & 2 ? height + 1 : -1) - ty;
      box.include((sy * x - shx * y) / determinant, (sx * y - shy * x) / determinant);
    }
    return box;
  }

  /** Moves `polygons` to surface space, and returns what of them is within the band. */
  clip(polygons: Polygons, { sx, shy, shx, sy, tx, ty }: Matrix, surface: DeviceSurface): Polygons {
    const guard = guardBand(surface);
    const { coords, pointCount } = polygons;
    for (let at = 0; at < 2 * pointCount; at += 2) {
      const x = coords[at];
      const y = coords[at + 1];
      coords[at] = transformed(sx, shx, tx, x, y, guard);
      coords[at + 1] = transformed(shy, sy, ty, x, y, guard);
    }
    clipToBox(polygons, this.box.set(-guard, -guard, guard, guard), this.clipped);
    return this.clipped;
  }
}
