// Rows of pixels in a caller's memory, which travel packed and in bands so that no message is large.

import type { PixelFormat } from '../../driver/pixel-format.js';
import type { HostPixels, Rect } from '../../driver/renderer.js';
import { hostPixels, requireArea } from '../../vg-api/arguments.js';
import type { WireFunction } from './functions.js';

const BAND_BYTES = 1 << 22;

export function rowBytesOf(format: PixelFormat, width: number): number {
  return Math.ceil((width * format.bitsPerPixel) / 8);
}

export function* bandsOf(area: Rect, format: PixelFormat): Generator<Rect> {
  const rows = Math.ceil(BAND_BYTES / rowBytesOf(format, area.width));
  for (let row = 0; row < area.height; row += rows) {
    yield { ...area, y: area.y + row, height: Math.min(rows, area.height - row) };
  }
}

/** A call that moves pixels. `subject` is the arguments before `data`. */
export interface Transfer {
  readonly subject: readonly unknown[];
  readonly area: Rect;
  readonly pixels: HostPixels;
}

export function transferOf({ pixelsAt }: WireFunction, args: readonly unknown[]): Transfer {
  const [data, stride, format, ...rect] = args.slice(pixelsAt) as [Uint8Array, ...number[]];
  const area = requireArea(rect[0], rect[1], rect[2], rect[3]);
  return { subject: args.slice(0, pixelsAt), area, pixels: hostPixels(data, stride, format, area) };
}

/** The arguments of calls that do the transfer between them, a band each. */
export function* bandedArguments({ subject, area, pixels }: Transfer): Generator<unknown[]> {
  const { bytes, offset, stride, format } = pixels;
  for (const { x, y, width, height } of stride === 0 ? [area] : bandsOf(area, format)) {
    const lowestRow = y - area.y + (stride < 0 ? height - 1 : 0);
    yield [...subject, bytes.subarray(offset + lowestRow * stride), stride, format.code, x, y, width, height];
  }
}

export interface PackedRows extends Rect {
  readonly rows: Uint8Array;
}

/** Puts pieces in their places in the caller's pixels for `area`. Rows go bottom first, since they may overlap. */
export function unpackRows(
  pieces: readonly PackedRows[],
  area: Rect,
  { bytes, offset, stride, format }: HostPixels,
): void {
  const bits = format.bitsPerPixel;
  const top = Math.max(...pieces.map(({ y, height }) => y + height));
  for (let y = Math.min(...pieces.map((piece) => piece.y)); y < top; y++) {
    const target = bytes.subarray(offset + (y - area.y) * stride);
    for (const piece of pieces) {
      const row = y - piece.y;
      if (row < 0 || row >= piece.height) continue;
      const rowBytes = rowBytesOf(format, piece.width);
      const source = piece.rows.subarray(row * rowBytes, (row + 1) * rowBytes);
      const firstBit = (piece.x - area.x) * bits;
      if (bits >= 8) target.set(source, firstBit / 8);
      else copyBits(source, target, firstBit, piece.width * bits);
    }
  }
}

function copyBits(source: Uint8Array, target: Uint8Array, firstBit: number, count: number): void {
  for (let from = 0, to = firstBit; from < count; from++, to++) {
    const bit = (source[from >> 3] >> (from & 7)) & 1;
    target[to >> 3] = (target[to >> 3] & ~(1 << (to & 7))) | (bit << (to & 7));
  }
}
