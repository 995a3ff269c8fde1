/** A 3x3 transform with OpenVG's names: x' = sx x + shx y + tx, y' = shy x + sy y + ty, w = w0 x + w1 y + w2. */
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
}
