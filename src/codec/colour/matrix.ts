/** The 3x3 algebra of colour spaces. */
export type Vector = readonly number[];
/** By columns, since a space's matrix is the list of its primaries. */
export type Matrix = readonly Vector[];

export function apply([a, b, c]: Matrix, [x, y, z]: Vector): Vector {
  return a.map((_, row) => a[row] * x + b[row] * y + c[row] * z);
}

export function multiply(left: Matrix, right: Matrix): Matrix {
  return right.map((column) => apply(left, column));
}

export function scaleColumns(matrix: Matrix, factors: Vector): Matrix {
  return matrix.map((column, i) => column.map((value) => value * factors[i]));
}

/** A singular matrix gives values that are not finite. */
export function invert([a, b, c]: Matrix): Matrix {
  const rows = [cross(b, c), cross(c, a), cross(a, b)];
  const determinant = a.reduce((sum, value, i) => sum + value * rows[0][i], 0);
  return a.map((_, column) => rows.map((row) => row[column] / determinant));
}

function cross(u: Vector, v: Vector): Vector {
  return [u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]];
}
