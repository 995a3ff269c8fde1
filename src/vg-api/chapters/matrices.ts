import { requireArray } from '../arguments.js';
import { Chapter } from '../chapter.js';

/** Chapter 6: transformations. Each call acts on the matrix that `VG.MATRIX_MODE` selects. */
export class MatrixCalls extends Chapter {
  /** Resets the current matrix. */
  loadIdentity(): void {
    this.state.matrix.loadIdentity();
  }

  /** Sets the current matrix to `[sx, shy, w0, shx, sy, w1, tx, ty, w2]`. Only the image matrix takes the w row. */
  loadMatrix(m: ArrayLike<number>): void {
    requireArray('m', m, 9);
    const { matrix, imageToSurface } = this.state;
    if (matrix === imageToSurface) matrix.load(m);
    else matrix.loadAffine(m);
  }

  /** The current matrix, in the order that `loadMatrix` takes. */
  getMatrix(): number[] {
    return this.state.matrix.toArray();
  }

  /** Multiplies the current matrix by one in the order that `loadMatrix` takes, which then acts on points first. */
  multMatrix(m: ArrayLike<number>): void {
    requireArray('m', m, 9);
    const { matrix, imageToSurface } = this.state;
    if (matrix === imageToSurface) matrix.multiply(m);
    else matrix.multiplyAffine(m);
  }

  /** Moves the origin to (`tx`, `ty`). */
  translate(tx: number, ty: number): void {
    this.state.matrix.translate(tx, ty);
  }

  /** Scales about the origin. */
  scale(sx: number, sy: number): void {
    this.state.matrix.scale(sx, sy);
  }

  /** Adds `shx` times y to x, and `shy` times x to y. */
  shear(shx: number, shy: number): void {
    this.state.matrix.shear(shx, shy);
  }

  /** Turns anticlockwise about the origin, by an angle in degrees. */
  rotate(angle: number): void {
    this.state.matrix.rotate(angle);
  }
}
