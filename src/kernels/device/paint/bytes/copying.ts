// An image that is only moved by whole pixels: its rows are streamed in and turned into a tile's columns.
import { streamLoad } from '../../../../gpgpu-sim/device/streams';
import { Tiling } from '../../../shared/modes';
import { COLUMN_BYTES, STRIP_ROWS } from '../../../shared/tiles';
import { Sampler } from '../../layouts/shading';
import { premultiplied, premultiply } from '../../pixels/alpha';
import { storeTransposed, VECTOR } from '../../vectors';
import { loadFour } from '../texels';
import { sampleBytes } from './sampling';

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
export function turnRows(out: usize, a: usize, b: usize, c: usize, d: usize, straight: bool): void {
  const first = v128.load(a);
  const second = v128.load(b);
  const third = v128.load(c);
  const fourth = v128.load(d);
  if (straight)
    storeTransposed(
      out,
      COLUMN_BYTES,
      premultiply(first),
      premultiply(second),
      premultiply(third),
      premultiply(fourth),
    );
  else storeTransposed(out, COLUMN_BYTES, first, second, third, fourth);
}

/** `count` columns of four rows, from pixel (x, y). They are all inside the image's width. */
function copyRows(out: usize, count: u32, buffer: usize, sampler: Sampler, x: i32, y: i32, straight: bool): void {
  const height: i32 = sampler.height;
  const repeats = <Tiling>sampler.tiling == Tiling.Repeat;
  const stride = sampler.stride;
  const left = sampler.pixels + 4 * x;
  const bytes: usize = 4 * count;
  const row0 = streamLoad(buffer, left + rowAt(y, height, repeats) * stride, bytes);
  const row1 = streamLoad(buffer + bytes, left + rowAt(y + 1, height, repeats) * stride, bytes);
  const row2 = streamLoad(buffer + 2 * bytes, left + rowAt(y + 2, height, repeats) * stride, bytes);
  const row3 = streamLoad(buffer + 3 * bytes, left + rowAt(y + 3, height, repeats) * stride, bytes);
  let at: usize = 0;
  for (; at + VECTOR <= bytes; at += VECTOR, out += 4 * COLUMN_BYTES) {
    turnRows(out, row0 + at, row1 + at, row2 + at, row3 + at, straight);
  }
  for (; at < bytes; at += 4, out += COLUMN_BYTES) {
    v128.store(out, premultiplied(loadFour(row0 + at, row1 + at, row2 + at, row3 + at), straight));
  }
}

/**
 * Gives the same pixels as `sampleBytes`, to which it leaves whatever needs more tiling than padding or repeating rows.
 * @outOfLine
 */
export function copyBytes(out: usize, count: u32, buffer: usize, sampler: Sampler, column: u32, row: u32): void {
  const tiling: Tiling = sampler.tiling;
  const width: i32 = sampler.width;
  let x = <i32>column + <i32>floor(sampler.u0);
  const y = <i32>row + <i32>floor(sampler.v0);
  if (tiling == Tiling.Repeat) {
    x = modulo(x, width);
  } else if (
    x < 0 ||
    x + <i32>count > width ||
    (tiling != Tiling.Pad && (y < 0 || y + STRIP_ROWS > <i32>sampler.height))
  ) {
    sampleBytes(out, count, buffer, sampler, column, row);
    return;
  }
  for (; count > 0; x = 0) {
    const columns = min<u32>(count, width - x);
    for (let half = 0; half < 2; half++) {
      if (sampler.straight) copyRows(out + half * VECTOR, columns, buffer, sampler, x, y + 4 * half, true);
      else copyRows(out + half * VECTOR, columns, buffer, sampler, x, y + 4 * half, false);
    }
    out += columns * COLUMN_BYTES;
    count -= columns;
  }
}
