/** RGBA in, the rows of a PNG file before compression out: each behind the byte that names its filter. */
import type { RgbaImage } from './rgba-image.js';

const Filter = { none: 0, up: 2 } as const;

/** A smaller picture is mostly edges. */
const FEWEST_PIXELS_TO_FILTER = 256 * 256;
const SAMPLES = 2048;
/** Steps of this share of a picture spread evenly over it, whatever the width of a row. */
const GOLDEN_SECTION = (Math.sqrt(5) - 1) / 2;
/** The most that a channel changes from row to row in a blur or a gradient, as opposed to at an edge. */
const GENTLE_STEP = 8;
const LEAST_GENTLE_SHARE = 0.6;
const TOP_BITS = 0x80808080;

export function filteredBytes({ width, height }: RgbaImage): number {
  return (4 * width + 1) * height;
}

/** Flat colours and their edges deflate best as they are, and smooth shading as its difference from the row above. */
export function filterRows(image: RgbaImage, rows: Uint8Array = new Uint8Array(filteredBytes(image))): Uint8Array {
  const { width, height, data } = image;
  const rowBytes = 4 * width;
  const plainRows = width * height >= FEWEST_PIXELS_TO_FILTER && isSmooth(image) ? 1 : height;
  for (let y = 0; y < height; y++) {
    const start = y * (rowBytes + 1) + 1;
    const row = data.subarray(y * rowBytes, (y + 1) * rowBytes);
    rows[start - 1] = y < plainRows ? Filter.none : Filter.up;
    if (y < plainRows) rows.set(row, start);
    else subtract(wordsOf(rows.subarray(start)), wordsOf(row), wordsOf(data.subarray((y - 1) * rowBytes)));
  }
  return rows;
}

/** Whether the pixels that repeat no neighbour, which are the ones that cost bytes, mostly differ little. */
function isSmooth({ width, height, data }: RgbaImage): boolean {
  const pixels = wordsOf(data);
  const rowBytes = 4 * width;
  const count = width * (height - 1);
  const stride = Math.round(GOLDEN_SECTION * count);
  let fresh = 0;
  let gentle = 0;
  for (let i = 0, sample = 0; i < SAMPLES && count > 0; i++, sample = (sample + stride) % count) {
    const at = rowBytes + 4 * sample;
    const pixel = pixels.getInt32(at);
    if (pixel === pixels.getInt32(at - 4) || pixel === pixels.getInt32(at - rowBytes)) continue;
    let step = 0;
    for (let byte = at; byte < at + 4; byte++) step = Math.max(step, Math.abs(data[byte] - data[byte - rowBytes]));
    fresh++;
    if (step <= GENTLE_STEP) gentle++;
  }
  return gentle > LEAST_GENTLE_SHARE * fresh;
}

/** Byte by byte and modulo 256, four at a time: with its top bit set aside, no byte borrows from the next. */
function subtract(result: DataView, row: DataView, above: DataView): void {
  for (let at = 0, end = row.byteLength; at < end; at += 4) {
    const a = row.getInt32(at, true);
    const b = above.getInt32(at, true);
    result.setInt32(at, ((a | TOP_BITS) - (b & ~TOP_BITS)) ^ ((a ^ ~b) & TOP_BITS), true);
  }
}

function wordsOf({ buffer, byteOffset, length }: Uint8Array): DataView {
  return new DataView(buffer, byteOffset, length);
}
