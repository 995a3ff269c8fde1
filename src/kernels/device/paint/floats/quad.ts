// The float pipeline's unit of work. Its stages pass runs of these on: a column's lower half, then its upper.
import { clampTo, ones } from '../../pixels/channels';

/** Four pixels' colours, premultiplied. */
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

  /** Makes a valid colour of it first. */
  setClamped(red: v128, green: v128, blue: v128, alpha: v128): void {
    const most = clampTo(alpha, ones());
    this.set(clampTo(red, most), clampTo(green, most), clampTo(blue, most), most);
  }
}

export const QUAD_BYTES: usize = 64;

export function quadAt(quads: usize, index: u32): Quad {
  return changetype<Quad>(quads + index * QUAD_BYTES);
}

/** The column of each pixel of a run's quad. */
export function columnsOf(firstColumn: u32, index: u32): v128 {
  return f32x4.splat(<f32>(firstColumn + (index >> 1)));
}

export function rowsOf(lowerRows: v128, index: u32): v128 {
  return f32x4.add(lowerRows, f32x4.splat(4 * <f32>(index & 1)));
}
