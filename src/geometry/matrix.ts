import { finiteFloat } from './float32.js';

const { fround } = Math;

/**
 * A 3x3 transform with OpenVG's names: x' = sx x + shx y + tx, y' = shy x + sy y + ty, w = w0 x + w1 y + w2.
 * The methods multiply on the right. They round their arguments and their results to finite float32 values, as a C
 * caller has them. Arrays hold the nine values in the order of the fields.
 */
export class Matrix {
  sx = 1;
  shy = 0;
  w0 = 0;
  shx = 0;
  sy = 1;
  w1 = 0;
  tx = 0;
  ty = 0;
  w2 = 1;

  /** Of an affine matrix: whether it flattens every shape, and so leaves nothing to cover. */
  get isSingular(): boolean {
    return this.sx * this.sy === this.shx * this.shy;
  }

  toArray(): number[] {
    return [this.sx, this.shy, this.w0, this.shx, this.sy, this.w1, this.tx, this.ty, this.w2];
  }

  loadIdentity(): void {
    this.sx = this.sy = this.w2 = 1;
    this.shy = this.w0 = this.shx = this.w1 = this.tx = this.ty = 0;
  }

  load(m: ArrayLike<number>): void {
    this.loadAffine(m);
    this.w0 = finiteFloat(m[2]);
    this.w1 = finiteFloat(m[5]);
    this.w2 = finiteFloat(m[8]);
  }

  /** Leaves the w row alone. */
  loadAffine(m: ArrayLike<number>): void {
    const sx = (this.sx = fround(m[0]));
    const shy = (this.shy = fround(m[1]));
    const shx = (this.shx = fround(m[3]));
    const sy = (this.sy = fround(m[4]));
    const tx = (this.tx = fround(m[6]));
    const ty = (this.ty = fround(m[7]));
    const sum = sx + shy + (shx + sy) + (tx + ty);
    if (!Number.isFinite(sum)) this.saturate();
  }

  /** Leaves the w row alone. */
  copyAffine(from: Matrix): void {
    this.sx = from.sx;
    this.shy = from.shy;
    this.shx = from.shx;
    this.sy = from.sy;
    this.tx = from.tx;
    this.ty = from.ty;
  }

  multiply(m: ArrayLike<number>): void {
    const left = this.toArray();
    const product = left.map((_, i) => {
      const row = i % 3;
      const column = i - row;
      return (
        left[row] * fround(m[column]) + left[row + 3] * fround(m[column + 1]) + left[row + 6] * fround(m[column + 2])
      );
    });
    this.load(product);
  }

  /** For an affine matrix: it takes the w row of `m` to be 0, 0, 1. */
  multiplyAffine(m: ArrayLike<number>): void {
    const { sx, shy, shx, sy } = this;
    const bySx = fround(m[0]);
    const byShy = fround(m[1]);
    const byShx = fround(m[3]);
    const bySy = fround(m[4]);
    const x = fround(m[6]);
    const y = fround(m[7]);
    const sum =
      (this.sx = fround(sx * bySx + shx * byShy)) +
      (this.shy = fround(shy * bySx + sy * byShy)) +
      (this.shx = fround(sx * byShx + shx * bySy)) +
      (this.sy = fround(shy * byShx + sy * bySy)) +
      (this.tx = fround(sx * x + shx * y + this.tx)) +
      (this.ty = fround(shy * x + sy * y + this.ty));
    if (!Number.isFinite(sum)) this.saturate();
  }

  translate(byX: number, byY: number): void {
    const x = finiteFloat(byX);
    const y = finiteFloat(byY);
    const sum =
      (this.tx = fround(this.sx * x + this.shx * y + this.tx)) +
      (this.ty = fround(this.shy * x + this.sy * y + this.ty)) +
      (this.w2 = fround(this.w0 * x + this.w1 * y + this.w2));
    if (!Number.isFinite(sum)) this.saturate();
  }

  scale(x: number, y: number): void {
    this.multiplyLinear(finiteFloat(x), 0, 0, finiteFloat(y));
  }

  shear(x: number, y: number): void {
    this.multiplyLinear(1, finiteFloat(y), finiteFloat(x), 1);
  }

  /** Anticlockwise. Quarter turns are exact, so that they keep edges on the pixel grid. */
  rotate(degrees: number): void {
    const angle = finiteFloat(degrees) % 360;
    const sin = Math.sin((angle * Math.PI) / 180);
    const cos = Math.cos((angle * Math.PI) / 180);
    if (angle % 90 === 0) this.multiplyLinear(Math.round(cos), Math.round(sin), -Math.round(sin), Math.round(cos));
    else this.multiplyLinear(cos, sin, -sin, cos);
  }

  private multiplyLinear(bySx: number, byShy: number, byShx: number, bySy: number): void {
    const { sx, shy, w0, shx, sy, w1 } = this;
    // Adding 0 turns -0 into 0.
    const sum =
      (this.sx = fround(sx * bySx + shx * byShy) + 0) +
      (this.shy = fround(shy * bySx + sy * byShy) + 0) +
      (this.w0 = fround(w0 * bySx + w1 * byShy) + 0) +
      (this.shx = fround(sx * byShx + shx * bySy) + 0) +
      (this.sy = fround(shy * byShx + sy * bySy) + 0) +
      (this.w1 = fround(w0 * byShx + w1 * bySy) + 0);
    if (!Number.isFinite(sum)) this.saturate();
  }

  /** Callers need only one test: in doubles, a sum of float32 values is finite unless one of them is not. */
  private saturate(): void {
    this.load(this.toArray().map(finiteFloat));
  }
}
