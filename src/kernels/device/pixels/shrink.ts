// The prefilter for images that are drawn small: a tent as wide as two of the new pixels. It shrinks columns and writes
// them as rows, so two passes do both axes. A work item is a band of the shrunk rows.
import { streamLoad, streamOutput, streamStoreRows, streamStride } from '../../../gpgpu-sim/device/streams';
import { SHRINK_BAND } from '../../shared/pixels';
import { Shrinking } from '../layouts/shading';
import { bytesOf, copyRecord } from '../records';
import { addProduct, storeTransposed, VECTOR, zeros } from '../vectors';
import { clampToAlpha } from './alpha';
import { ALPHA, BLUE, channelFloats, GREEN, RED, scaleAndJoin } from './channels';

/** The source row that stands for `row`, which is less than a length outside. */
function rowWithin(row: i32, length: i32, wraps: bool): i32 {
  if (row < 0) return wraps ? row + length : -1 - row;
  if (row < length) return row;
  return wraps ? row - length : 2 * length - 1 - row;
}

/** Four pixels of shrunk row `index`, from the source's columns at `columns`. */
function shrinkFour(job: Shrinking, buffer: usize, columns: usize, index: u32): v128 {
  const length = job.length;
  const stride = job.sourceStride;
  const straight = job.straight;
  const wraps = job.wraps;
  const radius = <f32>length / <f32>job.shrunkLength;
  const centre = (<f32>index + 0.5) * radius - 0.5;
  let red = zeros();
  let green = zeros();
  let blue = zeros();
  let alpha = zeros();
  let total: f32 = 0;
  for (let row = <i32>floor(centre - radius) + 1, end = <i32>ceil(centre + radius); row < end; row++) {
    const pixels = v128.load(streamLoad(buffer, columns + rowWithin(row, length, wraps) * stride, VECTOR));
    const height = max<f32>(radius - abs(<f32>row - centre), 0);
    const opacity = f32x4.mul(channelFloats(pixels, ALPHA), f32x4.splat(height));
    const weight = straight ? f32x4.mul(opacity, f32x4.splat(1 / 255.0)) : f32x4.splat(height);
    red = addProduct(red, channelFloats(pixels, RED), weight);
    green = addProduct(green, channelFloats(pixels, GREEN), weight);
    blue = addProduct(blue, channelFloats(pixels, BLUE), weight);
    alpha = f32x4.add(alpha, opacity);
    total += height;
  }
  return clampToAlpha(scaleAndJoin(red, green, blue, alpha, f32x4.splat(1 / total)));
}

export function shrinkColumnsPrologue(args: usize, lmb: usize): void {
  copyRecord<Shrinking>(lmb, args);
}

/** The target has room for whole bands, and for a multiple of four rows. */
export function shrinkColumns(_args: usize, lmb: usize, item: u32): void {
  const job = changetype<Shrinking>(lmb);
  const input = lmb + bytesOf<Shrinking>();
  const band = input + VECTOR;
  const output = band + SHRINK_BAND * VECTOR;
  const stride = job.targetStride;
  for (let x: u32 = 0; x < job.columns; x += 4) {
    for (let i: u32 = 0; i < <u32>SHRINK_BAND; i++) {
      v128.store(
        band + i * VECTOR,
        shrinkFour(job, input, job.source + 4 * x, min(item * SHRINK_BAND + i, job.shrunkLength - 1)),
      );
    }
    const target = job.target + x * stride + item * VECTOR;
    storeTransposed(
      streamOutput(output, target),
      streamStride(stride, VECTOR),
      v128.load(band),
      v128.load(band, 16),
      v128.load(band, 32),
      v128.load(band, 48),
    );
    streamStoreRows(target, output, stride, VECTOR, 4);
  }
}
