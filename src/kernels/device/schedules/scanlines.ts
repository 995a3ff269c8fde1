// The streamed schedule's last phase: one thread walks a whole scanline, a pixel at a time. It sums the mask buffer's
// flags into coverage, clears them, and blends. Flags and pixels come in batches.
import { prefetch, streamLoad, streamOutput, streamStore, wait } from '../../../gpgpu-sim/device/streams';
import { BLOCK_COLUMNS, DrawFlags, STRIP_ROWS } from '../../shared/tiles';
import { Scanline, ScanlineJob } from '../layouts/schedules';
import { Draw, Tile } from '../layouts/tile';
import { lowerWeights, mixPixels, weightsOf } from '../paint/blend';
import { Block, columnAt, resetColours, stateAt, storeColumn } from '../paint/colour-blocks';
import { paintSpan } from '../paint/dispatch';
import { pack565, roundTo565, unpack565 } from '../paint/rgb565';
import { moveTo, paintTilePrologue } from '../raster/resident';
import { bytesOf, copyRecord, loadRecord, streamUpdate } from '../records';
import { fillVectors, VECTOR, zeros } from '../vectors';
import { maskPixelBytes } from './mask-buffer';

/** A bit for each sample, from the counters of a pixel that the fill rule's `ruleBits` find not to be zero. */
function samplesInside(w0: v128, w1: v128, w2: v128, w3: v128, ruleBits: v128, wide: bool): u32 {
  if (!wide) return i8x16.bitmask(i8x16.ne(v128.and(w0, ruleBits), zeros()));
  // Narrowing saturates, so only zero stays zero.
  const lower = i16x8.narrow_i32x4_s(w0, w1);
  return i8x16.bitmask(i8x16.ne(i8x16.narrow_i16x8_s(lower, i16x8.narrow_i32x4_s(w2, w3)), zeros()));
}

/**
 * Paints one pixel by any pipeline, as one row of a tile's column.
 * @outOfLine
 */
function paintInTile(tile: Tile, draw: Draw, column: u32, row: u32, pixel: v128, samples: u32): v128 {
  moveTo(tile, row / STRIP_ROWS, column & -BLOCK_COLUMNS);
  resetColours(tile);
  store<u8>(stateAt(tile, column), Block.Expanded);
  storeColumn(columnAt(tile, column), pixel, pixel);
  const thisRow = i16x8.eq(i16x8(0, 1, 2, 3, 4, 5, 6, 7), i16x8.splat(<i16>(row % STRIP_ROWS)));
  paintSpan(tile, draw, column, column + 1, v128.and(thisRow, i16x8.splat(<i16>samples)));
  return v128.load32_splat(columnAt(tile, column) + 4 * (row % STRIP_ROWS));
}

/** A `flat` draw's buffers fill the LMB, over its job, so all that the walk needs is first read into registers. */
function walk(job: ScanlineJob, lmb: usize, item: u32, flat: bool, wide: bool): void {
  const colour = i32x4.splat(job.colour);
  const opacity = i16x8.splat(job.opacity);
  const ruleBits = i8x16.splat(job.flags & DrawFlags.NonZero ? -1 : 1);
  const packed565 = job.packed565;
  const rounds565 = job.rounds565;
  const prefetches = job.prefetches;
  const right = job.right;
  const flagBytes = maskPixelBytes(wide);
  const pixelBytes: usize = packed565 ? 2 : 4;
  const batchPixels = min(job.batchPixels, <u32>(job.flagBufferBytes / flagBytes));
  let buffer = lmb + job.batchBuffers;
  let spareBuffer = buffer + job.flagBufferBytes;
  const pixelBuffer = spareBuffer + job.flagBufferBytes;
  let mask = job.mask + item * job.maskStride;
  let pixels = job.pixels + item * job.stride;
  let column = job.left;

  let w0 = zeros();
  let w1 = zeros();
  let w2 = zeros();
  let w3 = zeros();
  let prefetched = prefetches ? prefetch(buffer, mask, min(batchPixels, right - column) * flagBytes) : 0;
  while (column < right) {
    const count = min(batchPixels, right - column);
    const end = column + count;
    let at = streamUpdate(pixelBuffer, pixels, count * pixelBytes);
    if (prefetches) wait();
    const batch = prefetches ? prefetched : streamLoad(buffer, mask, count * flagBytes);
    if (prefetches && end < right) {
      prefetched = prefetch(spareBuffer, mask + count * flagBytes, min(batchPixels, right - end) * flagBytes);
    }

    for (let offset: usize = 0; column < end; column++, offset += flagBytes, at += pixelBytes) {
      const f0 = v128.load(batch + offset);
      const f1 = wide ? v128.load(batch + offset, VECTOR) : zeros();
      const f2 = wide ? v128.load(batch + offset, 2 * VECTOR) : zeros();
      const f3 = wide ? v128.load(batch + offset, 3 * VECTOR) : zeros();
      if (v128.any_true(wide ? v128.or(v128.or(f0, f1), v128.or(f2, f3)) : f0)) {
        const cleared = streamOutput(buffer + offset, mask + offset);
        fillVectors(cleared, cleared + flagBytes, zeros());
        streamStore(mask + offset, buffer + offset, flagBytes);
      }
      w0 = wide ? i32x4.add(w0, f0) : i8x16.add(w0, f0);
      w1 = i32x4.add(w1, f1);
      w2 = i32x4.add(w2, f2);
      w3 = i32x4.add(w3, f3);
      const samples = samplesInside(w0, w1, w2, w3, ruleBits, wide);
      if (samples == 0) continue;

      let pixel = packed565 ? unpack565(v128.load16_splat(at), false) : v128.load32_splat(at);
      if (flat) pixel = mixPixels(pixel, colour, lowerWeights(weightsOf(i16x8.splat(<i16>samples), opacity)));
      else pixel = paintInTile(changetype<Tile>(lmb), job, column, job.firstRow + item, pixel, samples);
      if (flat && rounds565) pixel = roundTo565(pixel);
      if (packed565) v128.store16_lane(at, pack565(pixel, pixel), 0);
      else v128.store32_lane(at, pixel, 0);
    }

    streamStore(pixels, pixelBuffer, count * pixelBytes);
    pixels += count * pixelBytes;
    mask += count * flagBytes;
    const used = buffer;
    buffer = spareBuffer;
    spareBuffer = used;
  }
}

function walkIfCrossed(job: ScanlineJob, lmb: usize, buffer: usize, item: u32, flat: bool): void {
  const scanline = loadRecord<Scanline>(buffer, job.scanlines + item * bytesOf<Scanline>());
  if (scanline.head == 0) return;
  if (scanline.wide) walk(job, lmb, item, flat, true);
  else walk(job, lmb, item, flat, false);
}

/** A scanline of a draw in one flat colour. */
export function blendScanline(args: usize, lmb: usize, item: u32): void {
  walkIfCrossed(loadRecord<ScanlineJob>(lmb, args), lmb, lmb + bytesOf<ScanlineJob>(), item, true);
}

export function paintScanlinePrologue(args: usize, lmb: usize): void {
  paintTilePrologue(copyRecord<ScanlineJob>(lmb + bytesOf<Tile>(), args).tile, lmb);
}

/** A scanline of any other draw. The LMB holds a tile of one block too, so the batches are shorter. */
export function paintScanline(_args: usize, lmb: usize, item: u32): void {
  const job = changetype<ScanlineJob>(lmb + bytesOf<Tile>());
  walkIfCrossed(job, lmb, lmb + job.batchBuffers, item, false);
}
