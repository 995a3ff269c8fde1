import { finiteFloat } from './float32.js';

const { fround } = Math;

/**
 * A 3x3 transform with OpenVG's names: x' = sx x + shx y + tx, y' = shy x + sy y + ty, w = w0 x + w1 y + w2.
 * The methods multiply on the right. They round their arguments and their results to finite float32 values, as a C
 * caller has them. Arrays hold the nine values in the order of the fields; without `projective`, their w row is ignored.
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

  toArray(): number[] {
    return [this.sx, this.shy, this.w0, this.shx, this.sy, this.w1, this.tx, this.ty, this.w2];
  }

  loadIdentity(): void {
    this.sx = this.sy = this.w2 = 1;
    this.shy = this.w0 = this.shx = this.w1 = this.tx = this.ty = 0;
  }

  load(m: ArrayLike<number>, projective: boolean): void {
    this.sx = fround(m[0]);
    this.shy = fround(m[1]);
    this.w0 = projective ? fround(m[2]) : 0;
    this.shx = fround(m[3]);
    this.sy = fround(m[4]);
    this.w1 = projective ? fround(m[5]) : 0;
    this.tx = fround(m[6]);
    this.ty = fround(m[7]);
    this.w2 = projective ? fround(m[8]) : 1;
    this.keepFinite();
  }

  multiply(m: ArrayLike<number>, projective: boolean): void {
    const { sx, shy, w0, shx, sy, w1, tx, ty, w2 } = this;
    const m0 = fround(m[0]);
    const m1 = fround(m[1]);
    const m2 = projective ? fround(m[2]) : 0;
    const m3 = fround(m[3]);
    const m4 = fround(m[4]);
    const m5 = projective ? fround(m[5]) : 0;
    const m6 = fround(m[6]);
    const m7 = fround(m[7]);
    const m8 = projective ? fround(m[8]) : 1;
    this.sx = fround(sx * m0 + shx * m1 + tx * m2);
    this.shy = fround(shy * m0 + sy * m1 + ty * m2);
    this.shx = fround(sx * m3 + shx * m4 + tx * m5);
    this.sy = fround(shy * m3 + sy * m4 + ty * m5);
    this.tx = fround(sx * m6 + shx * m7 + tx * m8);
    this.ty = fround(shy * m6 + sy * m7 + ty * m8);
    if (projective) {
      this.w0 = fround(w0 * m0 + w1 * m1 + w2 * m2);
      this.w1 = fround(w0 * m3 + w1 * m4 + w2 * m5);
      this.w2 = fround(w0 * m6 + w1 * m7 + w2 * m8);
    }
    this.keepFinite();
  }

  translate(byX: number, byY: number): void {
    const x = finiteFloat(byX);
    const y = finiteFloat(byY);
    this.tx = fround(this.sx * x + this.shx * y + this.tx);
    this.ty = fround(this.shy * x + this.sy * y + this.ty);
    this.w2 = fround(this.w0 * x + this.w1 * y + this.w2);
    this.keepFinite();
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
    this.sx = fround(sx * bySx + shx * byShy) + 0;
    this.shy = fround(shy * bySx + sy * byShy) + 0;
    this.w0 = fround(w0 * bySx + w1 * byShy) + 0;
    this.shx = fround(sx * byShx + shx * bySy) + 0;
    this.sy = fround(shy * byShx + sy * bySy) + 0;
    this.w1 = fround(w0 * byShx + w1 * bySy) + 0;
    this.keepFinite();
  }

  /** One test covers all nine: a sum of float32 values is finite in doubles unless one of them is not. */
  private keepFinite(): void {
    const sum = this.sx + this.shy + this.w0 + this.shx + this.sy + this.w1 + this.tx + this.ty + this.w2;
    if (!Number.isFinite(sum)) this.load(this.toArray().map(finiteFloat), true);
  }
}
