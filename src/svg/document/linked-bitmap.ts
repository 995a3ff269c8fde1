// A bitmap that a file links to. It is decoded only when conversion comes to it, since editors keep the photo that was
// traced in a layer with `display: none`.
import type { EncodedImage } from '../../codec/decode.js';
import type { RgbaImage } from '../../codec/rgba-image.js';
import { LIMITS } from '../limits.js';
import type { Ledger } from './document.js';

export class LinkedBitmap {
  private outcome: RgbaImage | Error | undefined;

  constructor(
    private readonly encoded: EncodedImage,
    private readonly ledger: Ledger,
  ) {}

  /** The same each time. */
  pixels(): RgbaImage | Error {
    try {
      return (this.outcome ??= this.decode());
    } catch (error) {
      return (this.outcome = error as Error);
    }
  }

  private decode(): RgbaImage {
    const { encoded, ledger } = this;
    const { width, height } = encoded;
    if (Math.max(width, height) > LIMITS.side) {
      throw new Error(`it is ${width}x${height}, but a side can have ${LIMITS.side} pixels at most`);
    }
    if (ledger.imagePixels + width * height > LIMITS.imagePixels) {
      throw new Error(`the images have more than ${LIMITS.imagePixels} pixels in all`);
    }
    ledger.imagePixels += width * height;
    return encoded.decode();
  }
}
