/** Chooses how a PNG file predicts a picture's rows. */
import type { RgbaImage } from './rgba-image.js';

const PIXELS_A_SAMPLE = 256;
const MOST_SAMPLES = 2048;
/** Steps of this share of a picture spread evenly over it, whatever the width of a row. */
const GOLDEN_SECTION = (Math.sqrt(5) - 1) / 2;
/** The most that a channel changes from row to row in a blur or a gradient, as opposed to at an edge. */
const GENTLE_STEP = 8;
const LEAST_GENTLE_SHARE = 0.6;
/** So many could be gentle by chance. */
const STRAY_SAMPLES = 3;

/**
 * Flat colours and their edges deflate best as they are, and smooth shading as its difference from the row above. A
 * picture is smooth if the pixels that repeat no neighbour, which are the ones that cost bytes, mostly differ little.
 */
export function suitsUpFilter({ width, height, data }: RgbaImage): boolean {
  const pixels = new DataView(data.buffer, data.byteOffset, data.length);
  const rowBytes = 4 * width;
  const count = width * (height - 1);
  const samples = Math.min(Math.floor(count / PIXELS_A_SAMPLE), MOST_SAMPLES);
  const stride = Math.round(GOLDEN_SECTION * count);
  let fresh = 0;
  let gentle = 0;
  for (let i = 0, sample = 0; i < samples; i++, sample = (sample + stride) % count) {
    const at = rowBytes + 4 * sample;
    const pixel = pixels.getInt32(at);
    if (pixel === pixels.getInt32(at - 4) || pixel === pixels.getInt32(at - rowBytes)) continue;
    let step = 0;
    for (let byte = at; byte < at + 4; byte++) step = Math.max(step, Math.abs(data[byte] - data[byte - rowBytes]));
    fresh++;
    if (step <= GENTLE_STEP) gentle++;
  }
  return gentle > LEAST_GENTLE_SHARE * fresh + STRAY_SAMPLES;
}
