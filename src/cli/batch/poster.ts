/** A picture that is larger than one surface: drawn a tile at a time, and encoded a row of tiles at a time. */
import { setImmediate } from 'node:timers/promises';
import { streamPng } from '../../codec/png.js';
import type { RgbaImage } from '../../codec/rgba-image.js';
import { MAX_REGION_SIDE, type Rect } from '../../driver/renderer.js';
import type { Size } from '../../scene/bounds.js';

/** Every tile goes through the whole input, so larger is faster. A row of these takes 133 MB at the greatest width. */
const TILE: Size = { width: 4096, height: 512 };

/** The pixels of a region, with y up, as `toRgba` gives them. */
export type DrawTile = (region: Rect) => Uint8Array;

export function isPoster({ width, height }: Size): boolean {
  return Math.max(width, height) > MAX_REGION_SIDE;
}

/** The PNG file, in pieces. Nothing is drawn until they are asked for. */
export function posterPng(size: Size, drawTile: DrawTile): AsyncIterable<Uint8Array> {
  return streamPng(size, bandsOf(size, drawTile));
}

async function* bandsOf({ width, height }: Size, drawTile: DrawTile): AsyncGenerator<RgbaImage> {
  const buffer = new Uint8Array(4 * width * Math.min(TILE.height, height));
  for (let top = height; top > 0; top -= TILE.height) {
    const rows = Math.min(TILE.height, top);
    for (let x = 0; x < width; x += TILE.width) {
      const columns = Math.min(TILE.width, width - x);
      const tile = drawTile({ x, y: top - rows, width: columns, height: rows });
      for (let row = 0; row < rows; row++) {
        buffer.set(tile.subarray(4 * columns * row, 4 * columns * (row + 1)), 4 * (width * row + x));
      }
      // Lets Ctrl-C in.
      await setImmediate();
    }
    yield { width, height: rows, data: buffer.subarray(0, 4 * width * rows) };
  }
}
