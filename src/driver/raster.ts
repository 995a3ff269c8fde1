import type { PixelFormat } from './pixel-format.js';

/**
 * Pixels in system memory, bottom row first. A pixel is the four bytes R, G, B, A whatever the format's channel order
 * and depth: it holds only values that the format can, with 255 for a missing alpha and R = G = B for luminance.
 * The exception is a `packed565` raster, whose pixels are sRGB_565 words, as in a real 16-bit frame buffer.
 */
export interface Raster {
  /** Of the bottom left pixel. */
  readonly address: number;
  readonly stride: number;
  readonly width: number;
  readonly height: number;
  readonly format: PixelFormat;
  readonly packed565: boolean;
}
