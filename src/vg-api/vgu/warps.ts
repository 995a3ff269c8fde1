// Section 17.2: projective matrices between quadrilaterals, in the order that `loadMatrix` takes.
// Corners come in the order of the unit square's (0, 0), (1, 0), (0, 1), (1, 1).
// These need no context, so they always throw: `VGU.BAD_WARP_ERROR`, where three corners lie in a line.

import { finiteFloat } from '../../geometry/float32.js';
import { VGError } from '../errors.js';
import { VGU } from './constants.js';

export type Quad = [x0: number, y0: number, x1: number, y1: number, x2: number, y2: number, x3: number, y3: number];
type Vector = readonly number[];

const UNIT_SQUARE: Quad = [0, 0, 1, 0, 0, 1, 1, 1];

/** The matrix that takes a quadrilateral to the unit square. */
export function computeWarpQuadToSquare(...source: Quad): number[] {
  return warp('computeWarpQuadToSquare', UNIT_SQUARE, source);
}

/** The matrix that takes the unit square to a quadrilateral. */
export function computeWarpSquareToQuad(...destination: Quad): number[] {
  return warp('computeWarpSquareToQuad', destination, UNIT_SQUARE);
}

/** The matrix that takes one quadrilateral, given second, to another, given first. */
export function computeWarpQuadToQuad(...corners: [...destination: Quad, ...source: Quad]): number[] {
  return warp('computeWarpQuadToQuad', corners.slice(0, 8), corners.slice(8));
}

function warp(call: string, destination: readonly number[], source: readonly number[]): number[] {
  const to = fromSquare(destination);
  const from = fromSquare(source);
  if (to && from) {
    // The rows of the inverse of `from`, each times its determinant.
    const rows = [cross(from[1], from[2]), cross(from[2], from[0]), cross(from[0], from[1])];
    const determinant = dot(rows[0], from[0]);
    const matrix = [0, 1, 2].flatMap((column) =>
      [0, 1, 2].map(
        (row) => Math.fround(to.reduce((sum, axis, i) => sum + axis[row] * rows[i][column], 0) / determinant) + 0,
      ),
    );
    if (matrix.every(Number.isFinite)) return matrix;
  }
  throw new VGError(VGU.BAD_WARP_ERROR, `vgu.${call}`, undefined, 'no invertible matrix joins these corners');
}

/** The columns of the matrix that takes the unit square to a quadrilateral, with w = 1 at its first corner. */
function fromSquare(quad: readonly number[]): Vector[] | undefined {
  const [p0, p1, p2, p3] = [0, 2, 4, 6].map((at) => [finiteFloat(quad[at]), finiteFloat(quad[at + 1]), 1]);
  // Each corner's w is in proportion to the area of the triangle of the other three.
  const areas = [area(p3, p2, p1), area(p2, p0, p3), area(p1, p3, p0), area(p0, p1, p2)];
  if (areas.includes(0)) return undefined;
  const towards = (corner: Vector, w: number): Vector => corner.map((value, i) => w * value - p0[i]);
  return [towards(p1, areas[1] / areas[0]), towards(p2, areas[2] / areas[0]), p0];
}

/** Twice the signed area of a triangle. */
function area(a: Vector, b: Vector, c: Vector): number {
  return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
}

function cross(a: Vector, b: Vector): Vector {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

function dot(a: Vector, b: Vector): number {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}
