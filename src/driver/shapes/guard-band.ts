// Geometry that leaves the guard band is transformed and clipped on the host, in doubles, so that it does not bend.
// It goes by the whole surface, never the region, so that every region of it draws the same edges.
import { Box } from '../../geometry/box.js';
import type { Matrix } from '../../geometry/matrix.js';
import type { Polygons } from '../../geometry/polygons.js';
import type { DeviceSurface } from '../surface.js';

const box = new Box();

/** The part of path space that the surface shows. The matrix is invertible. */
export function viewThrough({ sx, shy, shx, sy, tx, ty }: Matrix, { width, height }: DeviceSurface): Box {
  const determinant = sx * sy - shx * shy;
  box.clear();
  for (let corner = 0; corner < 4; corner++) {
    const x = (corner & 1 ? width + 1 : -1) - tx;
    const y = (corner & 2 ? height + 1 : -1) - ty;
    box.include((sy * x - shx * y) / determinant, (sx * y - shy * x) / determinant);
  }
  return box;
}

/** Moves `polygons` to surface space, and keeps what of them is within the band. */
export function clipToGuardBand(polygons: Polygons, matrix: Matrix, surface: DeviceSurface): Polygons {
  const guard = surface.guardBand;
  return polygons.transform(matrix, guard).clip(box.set(-guard, -guard, guard, guard));
}
