// Four pixels as floats, a vector for each channel: what the float pipeline and the filters work on.
import { clampTo, ones } from './channels';

@unmanaged
export class Quad {
  red: v128;
  green: v128;
  blue: v128;
  alpha: v128;

  set(red: v128, green: v128, blue: v128, alpha: v128): void {
    this.red = red;
    this.green = green;
    this.blue = blue;
    this.alpha = alpha;
  }

  /** Multiplies the colour channels by `weight` first. */
  setWeighted(red: v128, green: v128, blue: v128, alpha: v128, weight: v128): void {
    this.set(f32x4.mul(red, weight), f32x4.mul(green, weight), f32x4.mul(blue, weight), alpha);
  }

  /** Makes a valid premultiplied colour of it first. */
  setClamped(red: v128, green: v128, blue: v128, alpha: v128): void {
    const most = clampTo(alpha, ones());
    this.set(clampTo(red, most), clampTo(green, most), clampTo(blue, most), most);
  }
}

export const QUAD_BYTES: usize = 64;

export function quadAt(quads: usize, index: u32 = 0): Quad {
  return changetype<Quad>(quads + index * QUAD_BYTES);
}
