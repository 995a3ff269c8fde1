// The kernels that make each pixel from several: convolution, resampling and morphology, all as lists of taps.
// Their planes already hold whatever lies beyond an image's edges. A work item is a band of rows.
import { streamCopy, streamLoad, streamOutput, streamStore } from '../../../gpgpu-sim/device/streams';
import { BLOCK_BYTES, Combining } from '../../shared/filters';
import { Combination, Tap } from '../layouts/filters';
import { addressOf, bytesOf } from '../records';
import { addProduct, zeros } from '../vectors';

const FIXED_PIXEL: usize = 8;

function startOf(combining: Combining, bias: f32): v128 {
  if (combining == Combining.FloatSum) return f32x4.splat(bias);
  return combining == Combining.Least ? i32x4.splat(-1) : zeros();
}

function weightOf(tap: usize, combining: Combining): v128 {
  if (combining == Combining.FixedSum) return v128.load16_splat(tap, offsetof<Tap>('fixedWeight'));
  return v128.load32_splat(tap, offsetof<Tap>('weight'));
}

function combined(soFar: v128, pixels: v128, weight: v128, combining: Combining): v128 {
  if (combining == Combining.FixedSum) return i16x8.sub(soFar, i16x8.q15mulr_sat_s(pixels, weight));
  if (combining == Combining.FloatSum) return addProduct(soFar, pixels, weight);
  return combining == Combining.Least ? i8x16.min_u(soFar, pixels) : i8x16.max_u(soFar, pixels);
}

function combineRow(job: Combination, row: u32, combining: Combining): void {
  const buffer = addressOf(job) + bytesOf<Combination>();
  const setBytes = job.tapsPerSet * bytesOf<Tap>();
  const taps = job.taps + (row % job.phases) * setBytes;
  const start = startOf(combining, job.bias);
  let source = job.source + ((row * job.step) / job.phases) * job.sourceStride;
  let target = job.target + row * job.targetStride;
  for (const end = target + job.rowBytes; target < end; source += BLOCK_BYTES, target += BLOCK_BYTES) {
    // A block is eight vectors, which stay in registers while the taps go by.
    let a = start, b = start, c = start, d = start, e = start, f = start, g = start, h = start; // prettier-ignore
    for (let tap = taps; tap < taps + setBytes; tap += bytesOf<Tap>()) {
      const pixels = streamLoad(buffer, source + changetype<Tap>(tap).offset, BLOCK_BYTES);
      const weight = weightOf(tap, combining);
      a = combined(a, v128.load(pixels), weight, combining);
      b = combined(b, v128.load(pixels + 16), weight, combining);
      c = combined(c, v128.load(pixels + 32), weight, combining);
      d = combined(d, v128.load(pixels + 48), weight, combining);
      e = combined(e, v128.load(pixels + 64), weight, combining);
      f = combined(f, v128.load(pixels + 80), weight, combining);
      g = combined(g, v128.load(pixels + 96), weight, combining);
      h = combined(h, v128.load(pixels + 112), weight, combining);
    }
    const output = streamOutput(buffer, target);
    v128.store(output, a);
    v128.store(output + 16, b);
    v128.store(output + 32, c);
    v128.store(output + 48, d);
    v128.store(output + 64, e);
    v128.store(output + 80, f);
    v128.store(output + 96, g);
    v128.store(output + 112, h);
    streamStore(target, buffer, BLOCK_BYTES);
  }
}

export function combineRowsPrologue(args: usize, lmb: usize): void {
  streamCopy(lmb, args, bytesOf<Combination>());
}

/** Its taps may lie in any direction, and it resamples vertically. */
export function combineRows(_args: usize, lmb: usize, item: u32): void {
  const job = changetype<Combination>(lmb);
  const end = min(job.height, (item + 1) * job.rowsPerItem);
  for (let row = item * job.rowsPerItem; row < end; row++) {
    if (job.combining == Combining.FixedSum) combineRow(job, row, Combining.FixedSum);
    else if (job.combining == Combining.FloatSum) combineRow(job, row, Combining.FloatSum);
    else if (job.combining == Combining.Least) combineRow(job, row, Combining.Least);
    else combineRow(job, row, Combining.Greatest);
  }
}

/** A phase at a time, so that its taps serve the whole run. */
function resampleRun(job: Combination, output: usize, pixels: usize, bytes: usize): void {
  const outputStep = FIXED_PIXEL * job.phases;
  const inputStep = FIXED_PIXEL * job.step;
  const end = output + bytes;
  let tap = job.taps;
  for (let phase: u32 = 0; phase < job.phases; phase++) {
    // Taps come in pairs of neighbours, which one vector holds.
    for (let pair: u32 = 0; pair < job.tapsPerSet; pair += 2, tap += 2 * bytesOf<Tap>()) {
      const second = weightOf(tap + bytesOf<Tap>(), Combining.FixedSum);
      const weights = v128.shuffle<u32>(weightOf(tap, Combining.FixedSum), second, 0, 1, 4, 5);
      let from = pixels + changetype<Tap>(tap).offset;
      for (let to = output + FIXED_PIXEL * phase; to < end; to += outputStep, from += inputStep) {
        const parts = combined(
          pair == 0 ? zeros() : v128.load64_zero(to),
          v128.load(from),
          weights,
          Combining.FixedSum,
        );
        v128.store64_lane(to, i16x8.add(parts, v128.shuffle<u32>(parts, parts, 2, 3, 0, 1)), 0);
      }
    }
  }
}

export function resampleRowsPrologue(args: usize, lmb: usize): void {
  combineRowsPrologue(args, lmb);
}

/** Resamples `Storage.Fixed` horizontally, by a whole factor: either `step` or `phases` is 1. */
export function resampleRows(_args: usize, lmb: usize, item: u32): void {
  const job = changetype<Combination>(lmb);
  const outputBuffer = lmb + bytesOf<Combination>();
  const runBytes = FIXED_PIXEL * job.runLength;
  const end = min(job.height, (item + 1) * job.rowsPerItem);
  for (let row = item * job.rowsPerItem; row < end; row++) {
    for (let at: usize = 0; at < job.rowBytes; at += runBytes) {
      const source = job.source + row * job.sourceStride + (at * job.step) / job.phases;
      const target = job.target + row * job.targetStride + at;
      const bytes = min<usize>(runBytes, job.rowBytes - at);
      const pixels = streamLoad(outputBuffer + runBytes, source, FIXED_PIXEL * job.sourceRunLength);
      resampleRun(job, streamOutput(outputBuffer, target), pixels, bytes);
      streamStore(target, outputBuffer, bytes);
    }
  }
}
