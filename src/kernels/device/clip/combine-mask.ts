// The kernel that combines a rectangle of a mask with a constant, another mask or an image. A work item is a strip.
import { streamLoad, streamLoadRows, streamOutput, streamStore, streamStride } from '../../../gpgpu-sim/device/streams';
import { MASK_COLUMN_BYTES, MaskOperation, MaskSource } from '../../shared/masks';
import { STRIP_ROWS } from '../../shared/tiles';
import { MaskJob } from '../layouts/clip';
import { copyRecord } from '../records';
import { fillVectors, VECTOR, zipHigh, zipLow, zipLowWords } from '../vectors';
import { combine, rowsBetween, valuesOfRows } from './mask-values';

/** The rows of a strip may lie in two of the source's. One that holds none of the rectangle is not read. */
function fetchMask(job: MaskJob, strip: u32, column: u32, bytes: usize): usize {
  const row = <i32>strip * STRIP_ROWS - job.bottom + job.detail;
  const lastStrip = (job.top - 1 - job.bottom + job.detail) / STRIP_ROWS;
  const source = job.source + column * MASK_COLUMN_BYTES;
  const lower = streamLoad(job.sourceBuffer, source + max(row >> 3, 0) * job.sourceStride, bytes);
  const shift = 8 * (row & 7);
  if (shift == 0) return lower;
  const values = job.valueBuffer;
  const upper = streamLoad(values, source + min((row >> 3) + 1, lastStrip) * job.sourceStride, bytes);
  for (let at: usize = 0; at < bytes; at += VECTOR) {
    const rows = v128.or(i64x2.shr_u(v128.load(lower + at), shift), i64x2.shl(v128.load(upper + at), 64 - shift));
    v128.store(values + at, rows);
  }
  return values;
}

/** One channel of four pixels in each of two rows, as a pair of bytes for each column. */
function zipChannel(lower: usize, upper: usize, channel: v128): v128 {
  const a = i8x16.swizzle(v128.load(lower), channel);
  const b = i8x16.swizzle(v128.load(upper), channel);
  return v128.shuffle<u8>(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
}

function nearest(row: i32, count: i32): i32 {
  return min(max(row, 0), count - 1);
}

/** Rows outside the rectangle repeat its nearest one. */
function fetchImage(job: MaskJob, strip: u32, column: u32, columns: u32): usize {
  const skipped = job.bottom - <i32>strip * STRIP_ROWS;
  const first = max(skipped, 0);
  const count = min(job.top - <i32>strip * STRIP_ROWS, STRIP_ROWS) - first;
  const rowBytes: usize = 4 * columns;
  const source = job.source + (first - skipped) * job.sourceStride + 4 * column;
  const rows = streamLoadRows(job.sourceBuffer, source, job.sourceStride, rowBytes, count);
  const stride = streamStride(job.sourceStride, rowBytes);
  const row0 = rows;
  const row1 = rows + nearest(1 - first, count) * stride;
  const row2 = rows + nearest(2 - first, count) * stride;
  const row3 = rows + nearest(3 - first, count) * stride;
  const row4 = rows + nearest(4 - first, count) * stride;
  const row5 = rows + nearest(5 - first, count) * stride;
  const row6 = rows + nearest(6 - first, count) * stride;
  const row7 = rows + nearest(7 - first, count) * stride;
  const channel = i8x16.add(i8x16(0, 4, 8, 12, 0, 4, 8, 12, 0, 4, 8, 12, 0, 4, 8, 12), i8x16.splat(job.detail));
  const values = job.valueBuffer;
  for (let at: usize = 0; at < rowBytes; at += VECTOR) {
    const lower = zipLowWords(zipChannel(row0 + at, row1 + at, channel), zipChannel(row2 + at, row3 + at, channel));
    const upper = zipLowWords(zipChannel(row4 + at, row5 + at, channel), zipChannel(row6 + at, row7 + at, channel));
    v128.store(values + 2 * at, zipLow(lower, upper));
    v128.store(values + 2 * at + VECTOR, zipHigh(lower, upper));
  }
  return values;
}

function combineRun(
  job: MaskJob,
  target: usize,
  values: usize,
  bytes: usize,
  rows: v128,
  operation: MaskOperation,
): void {
  const input = streamLoad(job.targetBuffer, target, bytes);
  const output = streamOutput(job.targetBuffer, target);
  for (let at: usize = 0; at < bytes; at += VECTOR) {
    const previous = v128.load(input + at);
    const result = v128.bitselect(combine(operation, previous, v128.load(values + at)), previous, rows);
    if (at + VECTOR <= bytes) v128.store(output + at, result);
    else v128.store64_lane(output + at, result, 0);
  }
  streamStore(target, job.targetBuffer, bytes);
}

export function combineMaskPrologue(args: usize, lmb: usize): void {
  const job = copyRecord<MaskJob>(lmb, args);
  const values = (job.valueBuffer += lmb);
  job.sourceBuffer += lmb;
  job.targetBuffer += lmb;
  if (<MaskSource>job.sourceKind != MaskSource.Constant) return;
  fillVectors(values, values + job.runLength * MASK_COLUMN_BYTES, i8x16.splat(job.detail));
}

export function combineMask(_args: usize, lmb: usize, item: u32): void {
  const job = changetype<MaskJob>(lmb);
  const strip = <u32>job.bottom / STRIP_ROWS + item;
  const rows = valuesOfRows(rowsBetween(strip, job.bottom, job.top));
  const width = job.width;
  const operation = <MaskOperation>job.operation;
  for (let column: u32 = 0; column < width; column += job.runLength) {
    const columns = min(job.runLength, width - column);
    const bytes = columns * MASK_COLUMN_BYTES;
    const target = job.target + strip * job.targetStride + column * MASK_COLUMN_BYTES;
    let values = job.valueBuffer;
    if (<MaskSource>job.sourceKind == MaskSource.Mask) values = fetchMask(job, strip, column, bytes);
    if (<MaskSource>job.sourceKind == MaskSource.Image) values = fetchImage(job, strip, column, columns);
    if (operation == MaskOperation.Union) combineRun(job, target, values, bytes, rows, MaskOperation.Union);
    else if (operation == MaskOperation.Intersect)
      combineRun(job, target, values, bytes, rows, MaskOperation.Intersect);
    else if (operation == MaskOperation.Subtract) combineRun(job, target, values, bytes, rows, MaskOperation.Subtract);
    else combineRun(job, target, values, bytes, rows, MaskOperation.Set);
  }
}
