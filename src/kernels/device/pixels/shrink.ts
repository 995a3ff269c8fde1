// The prefilter for images that are drawn small: a tent as wide as two of the pixels that will show. It shrinks columns
// and writes them as rows, so two passes do both axes. A work item is a band of the shrunk rows.
import { streamLoad, streamOutput, streamStoreRows, streamStride } from '../../../gpgpu-sim/device/streams';
import { SHRINK_BAND, TENT_PEAK } from '../../shared/pixels';
import { Shrinking } from '../layouts/shading';
import { bytesOf, copyRecord } from '../records';
import { evenWords, transposeSquare, VECTOR, zeros } from '../vectors';
import { premultiplied } from './alpha';
import { roundedProduct } from './channels';

/** Weights are the top nine bits of the tent's height, so that no sum overflows. */
const WEIGHT_SHIFT = 19;

/** The source row that stands for `row`, which is at most a length outside. */
function rowWithin(row: i32, length: i32, wraps: bool): i32 {
  if (row < 0) return wraps ? row + length : -1 - row;
  if (row < length) return row;
  return wraps ? row - length : 2 * length - 1 - row;
}

/** A pixel's four sums, as means in the low halves of their lanes. */
function meanOf(sums: v128, share: v128): v128 {
  return roundedProduct(f32x4.convert_i32x4_s(sums), share);
}

/** Four pixels of shrunk row `index`, from the source's columns at `columns`. */
function shrinkFour(job: Shrinking, buffer: usize, columns: usize, index: u32): v128 {
  const length = job.length;
  const stride = job.sourceStride;
  const straight = job.straight;
  const wraps = job.wraps;
  const step = job.step;
  const foot = (<f64>index + 0.5) * job.spacing - job.radius - 0.5;
  let row = <i32>floor<f64>(foot) + 1;
  let first = zeros();
  let second = zeros();
  let third = zeros();
  let fourth = zeros();
  let total = 0;
  for (let place = <i32>((<f64>row - foot) * <f64>step) - TENT_PEAK; place < TENT_PEAK; place += step, row++) {
    const pixels = premultiplied(
      v128.load(streamLoad(buffer, columns + rowWithin(row, length, wraps) * stride, VECTOR)),
      straight,
    );
    const weight = (TENT_PEAK - abs(place)) >> WEIGHT_SHIFT;
    const weights = i16x8.splat(<i16>weight);
    const low = i16x8.extend_low_i8x16_u(pixels);
    const high = i16x8.extend_high_i8x16_u(pixels);
    first = i32x4.add(first, i32x4.extmul_low_i16x8_u(low, weights));
    second = i32x4.add(second, i32x4.extmul_high_i16x8_u(low, weights));
    third = i32x4.add(third, i32x4.extmul_low_i16x8_u(high, weights));
    fourth = i32x4.add(fourth, i32x4.extmul_high_i16x8_u(high, weights));
    total += weight;
  }
  const share = f32x4.splat(1 / <f32>total);
  const lower = evenWords(meanOf(first, share), meanOf(second, share));
  return i8x16.narrow_i16x8_u(lower, evenWords(meanOf(third, share), meanOf(fourth, share)));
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
    transposeSquare(streamOutput(output, target), streamStride(stride, VECTOR), band, VECTOR);
    streamStoreRows(target, output, stride, VECTOR, 4);
  }
}
