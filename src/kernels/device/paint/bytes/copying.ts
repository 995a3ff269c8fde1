// An image that is only moved by whole pixels: its rows are streamed in and turned into a tile's columns.
import { streamLoad } from '../../../../gpgpu-sim/device/streams';
import { Tiling } from '../../../shared/modes';
import { COLUMN_BYTES, STRIP_ROWS } from '../../../shared/tiles';
import { Sampler } from '../../layouts/shading';
import { premultiplied } from '../../pixels/alpha';
import { VECTOR, zipHigh, zipLow } from '../../vectors';
import { loadFour } from '../texels';
import { put } from './blend-modes';

function modulo(index: i32, side: i32): i32 {
  const rest = index % side;
  return rest < 0 ? rest + side : rest;
}

/** The row that stands for `y`, in an image that repeats or is padded. */
function rowAt(y: i32, height: i32, repeats: bool): i32 {
  if (<u32>y < <u32>height) return y;
  return repeats ? modulo(y, height) : min(max(y, 0), height - 1);
}

/** Four pixels of four rows, as halves of four columns. */
export function turnRows(out: usize, a: usize, b: usize, c: usize, d: usize, straight: bool, over: bool): void {
  const first = premultiplied(v128.load(a), straight);
  const second = premultiplied(v128.load(b), straight);
  const third = premultiplied(v128.load(c), straight);
  const fourth = premultiplied(v128.load(d), straight);
  const evenHigh = zipHigh(first, third);
  const oddHigh = zipHigh(second, fourth);
  const evenLow = zipLow(first, third);
  const oddLow = zipLow(second, fourth);
  put(out + 3 * COLUMN_BYTES, zipHigh(evenHigh, oddHigh), over);
  put(out + 2 * COLUMN_BYTES, zipLow(evenHigh, oddHigh), over);
  put(out + COLUMN_BYTES, zipHigh(evenLow, oddLow), over);
  put(out, zipLow(evenLow, oddLow), over);
}

/** `count` columns of four rows, from pixel (x, y). They are all inside the image's width. */
function copyRows(
  out: usize,
  count: u32,
  buffer: usize,
  sampler: Sampler,
  x: i32,
  y: i32,
  straight: bool,
  over: bool,
): void {
  const height: i32 = sampler.height;
  const repeats = sampler.tiling == Tiling.Repeat;
  const stride = sampler.stride;
  const left = sampler.pixels + 4 * x;
  const bytes: usize = 4 * count;
  const row0 = streamLoad(buffer, left + rowAt(y, height, repeats) * stride, bytes);
  const row1 = streamLoad(buffer + bytes, left + rowAt(y + 1, height, repeats) * stride, bytes);
  const row2 = streamLoad(buffer + 2 * bytes, left + rowAt(y + 2, height, repeats) * stride, bytes);
  const row3 = streamLoad(buffer + 3 * bytes, left + rowAt(y + 3, height, repeats) * stride, bytes);
  let at: usize = 0;
  for (; at + VECTOR <= bytes; at += VECTOR, out += 4 * COLUMN_BYTES) {
    turnRows(out, row0 + at, row1 + at, row2 + at, row3 + at, straight, over);
  }
  for (; at < bytes; at += 4, out += COLUMN_BYTES) {
    put(out, premultiplied(loadFour(row0 + at, row1 + at, row2 + at, row3 + at), straight), over);
  }
}

/** Whether the run needs no more tiling than repeating, or padding its rows. */
export function canCopy(count: u32, sampler: Sampler, column: u32, row: u32): bool {
  const tiling: Tiling = sampler.tiling;
  if (tiling == Tiling.Repeat) return true;
  const x = <i32>column + <i32>floor(sampler.u0);
  const y = <i32>row + <i32>floor(sampler.v0);
  const rowsSuit = tiling == Tiling.Pad || (y >= 0 && y + STRIP_ROWS <= <i32>sampler.height);
  return rowsSuit && x >= 0 && x + <i32>count <= <i32>sampler.width;
}

/**
 * Gives the same pixels as `sampleBytes`.
 * @outOfLine
 */
export function copyBytes(
  out: usize,
  count: u32,
  buffer: usize,
  sampler: Sampler,
  column: u32,
  row: u32,
  over: bool,
): void {
  const width: i32 = sampler.width;
  const y = <i32>row + <i32>floor(sampler.v0);
  for (let x = modulo(<i32>column + <i32>floor(sampler.u0), width); count > 0; x = 0) {
    const columns = min<u32>(count, width - x);
    for (let half = 0; half < 2; half++) {
      const at = out + half * VECTOR;
      if (sampler.straight) copyRows(at, columns, buffer, sampler, x, y + 4 * half, true, over);
      else if (over) copyRows(at, columns, buffer, sampler, x, y + 4 * half, false, true);
      else copyRows(at, columns, buffer, sampler, x, y + 4 * half, false, false);
    }
    out += columns * COLUMN_BYTES;
    count -= columns;
  }
}
