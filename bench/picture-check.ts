/**
 * Decides whether two renderers drew the same picture. They antialias differently, so it compares the mean colours of
 * small blocks: that forgives an edge's shading, but not a shape that is missing, misplaced or of the wrong colour.
 */
import type { Size } from './player.js';

const BLOCK_SIDE = 4;
/** A block is wrong when a channel's mean is further than this from the reference's, out of 255. */
const LARGEST_BLOCK_ERROR = 32;
/** Both limits are over the blocks that are drawn on, so that empty space hides nothing. */
const MOST_WRONG_PERCENT = 0.5;
const LARGEST_MEAN_ERROR = 4;

export interface PictureCheck {
  readonly passed: boolean;
  readonly wrongPercent: number;
  readonly meanError: number;
}

/** `background` is straight RGBA, out of 255, as the pictures are. */
export function checkPicture(
  picture: Uint8Array,
  reference: Uint8Array,
  size: Size,
  background: Uint8Array,
): PictureCheck {
  const blocks = blockMeans(picture, size);
  const referenceBlocks = blockMeans(reference, size);
  const blank = blockMeans(background, { width: 1, height: 1 });
  let drawn = 0;
  let wrong = 0;
  let errorSum = 0;
  for (let block = 0; block < blocks.length; block += 4) {
    if (distance(blocks, block, blank, 0) <= 1 && distance(referenceBlocks, block, blank, 0) <= 1) continue;
    const error = distance(blocks, block, referenceBlocks, block);
    drawn++;
    errorSum += error;
    if (error > LARGEST_BLOCK_ERROR) wrong++;
  }
  const wrongPercent = (100 * wrong) / Math.max(drawn, 1);
  const meanError = errorSum / Math.max(drawn, 1);
  return { passed: wrongPercent <= MOST_WRONG_PERCENT && meanError <= LARGEST_MEAN_ERROR, wrongPercent, meanError };
}

/** A picture that was drawn `BLOCK_SIDE` times too large, brought down to `size`. */
export function shrink(pixels: Uint8Array, size: Size): Uint8Array {
  const means = blockMeans(pixels, enlarged(size));
  return Uint8Array.from(means, (mean, i) => Math.round(i % 4 === 3 ? mean : (255 * mean) / (means[i | 3] || 1)));
}

export function enlarged({ width, height }: Size): Size {
  return { width: width * BLOCK_SIDE, height: height * BLOCK_SIDE };
}

/** Premultiplied RGBA, a pixel for each block. */
function blockMeans(pixels: Uint8Array, { width, height }: Size): Float32Array {
  const columns = Math.ceil(width / BLOCK_SIDE);
  const means = new Float32Array(4 * columns * Math.ceil(height / BLOCK_SIDE));
  for (let y = 0, pixel = 0; y < height; y++) {
    const row = Math.floor(y / BLOCK_SIDE);
    for (let x = 0; x < width; x++, pixel += 4) {
      const column = Math.floor(x / BLOCK_SIDE);
      const area = Math.min(BLOCK_SIDE, width - column * BLOCK_SIDE) * Math.min(BLOCK_SIDE, height - row * BLOCK_SIDE);
      const block = 4 * (row * columns + column);
      const alpha = pixels[pixel + 3] / area;
      for (let channel = 0; channel < 3; channel++) means[block + channel] += (pixels[pixel + channel] * alpha) / 255;
      means[block + 3] += alpha;
    }
  }
  return means;
}

/** The largest difference in one channel. */
function distance(a: Float32Array, atA: number, b: Float32Array, atB: number): number {
  let largest = 0;
  for (let channel = 0; channel < 4; channel++) {
    largest = Math.max(largest, Math.abs(a[atA + channel] - b[atB + channel]));
  }
  return largest;
}
