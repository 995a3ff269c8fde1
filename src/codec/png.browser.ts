// Stands in for png.ts in a browser, which has no synchronous deflate of its own.
import { encode } from 'fast-png';
import type { RgbaImage } from './rgba-image.js';

export function encodePng(image: RgbaImage): Uint8Array {
  return encode(image);
}
