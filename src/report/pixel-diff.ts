/** Pixel diffs: two pictures in; counts, PSNR and a picture of the differences out. */
import pixelmatch from 'pixelmatch';
import type { RgbaImage } from '../codec/rgba-image.js';

export interface DiffOptions {
  /** The distance between two colours, from 0 to 1, past which a pixel differs. The default is 0.1. */
  readonly threshold?: number;
  /** Also count the pixels that pixelmatch puts down to antialiasing. */
  readonly includeAntialiasing?: boolean;
}

export interface DiffFigures {
  readonly width: number;
  readonly height: number;
  /** Pixels that differ to the eye, by pixelmatch. */
  readonly differingPixels: number;
  readonly differingPercent: number;
  /** Pixels that differ at all. */
  readonly unequalPixels: number;
  /** Of one channel, from 0 to 255. */
  readonly largestError: number;
  /** In decibels, over red, green and blue. Infinite for equal pictures. */
  readonly psnr: number;
}

export interface PixelDiff {
  readonly figures: DiffFigures;
  /** The first picture, faded, with differing pixels in red and antialiasing in yellow. */
  readonly picture: RgbaImage;
}

export function diffImages(a: RgbaImage, b: RgbaImage, options: DiffOptions = {}): PixelDiff {
  const { width, height } = a;
  if (b.width !== width || b.height !== height) {
    throw new RangeError(`the pictures differ in size: ${width}x${height} and ${b.width}x${b.height}`);
  }
  const data = new Uint8Array(a.data.length);
  const differingPixels = pixelmatch(a.data, b.data, data, width, height, {
    threshold: options.threshold,
    includeAA: options.includeAntialiasing,
  });
  const differingPercent = (100 * differingPixels) / (width * height);
  return {
    figures: { width, height, differingPixels, differingPercent, ...measureErrors(a.data, b.data) },
    picture: { width, height, data },
  };
}

/** Compares the pixels over black and over white, so that alpha counts and the colour of a clear pixel does not. */
function measureErrors(a: Uint8Array, b: Uint8Array): Pick<DiffFigures, 'unequalPixels' | 'largestError' | 'psnr'> {
  let unequalPixels = 0;
  let largestError = 0;
  let sumOfSquares = 0;
  for (let pixel = 0; pixel < a.length; pixel += 4) {
    const alphaA = a[pixel + 3];
    const alphaB = b[pixel + 3];
    let error = 0;
    for (let channel = pixel; channel < pixel + 3; channel++) {
      const overBlack = (a[channel] * alphaA - b[channel] * alphaB) / 255;
      const overWhite = overBlack - (alphaA - alphaB);
      sumOfSquares += (overBlack ** 2 + overWhite ** 2) / 2;
      error = Math.max(error, Math.abs(overBlack), Math.abs(overWhite));
    }
    if (error > 0) unequalPixels++;
    largestError = Math.max(largestError, Math.ceil(error));
  }
  const meanSquare = sumOfSquares / (0.75 * a.length);
  return { unequalPixels, largestError, psnr: 10 * Math.log10(255 ** 2 / meanSquare) };
}
