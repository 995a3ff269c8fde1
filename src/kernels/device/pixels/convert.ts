// The pixel transfer kernel: rows in any format to rows in any other. A work item is a band of rows.
import { streamCopy, streamLoad, streamOutput, streamStore } from '../../../gpgpu-sim/device/streams';
import { Conversion, PixelRows } from '../layouts/conversion';
import { bytesOf } from '../records';
import { packRun, unpackRun } from './packing';
import { recolourRun } from './recolour';

function bytesOfRun(count: u32, format: PixelRows): usize {
  return (count * format.bits + 7) >> 3;
}

function convertRun(lmb: usize, target: usize, source: usize, count: u32, from: PixelRows, to: PixelRows): void {
  const job = changetype<Conversion>(lmb);
  const stored = lmb + job.stored;
  const buffer = lmb + job.output;
  let input = streamLoad(lmb + job.input, source, bytesOfRun(job.skipped + count, from));
  if (from.bits != 32) {
    unpackRun(stored, input, job.skipped + count, from);
    input = stored + 4 * job.skipped;
  }

  // A run that is not whole groups of eight would overrun the target, so it takes a detour through the LMB.
  const output = streamOutput(buffer, target);
  const written = count & 7 ? stored : output;
  recolourRun(to.bits == 32 ? written : stored, input, count, from, to, job.recolouring);
  if (to.bits != 32) packRun(written, stored, count, to);
  const bytes = bytesOfRun(count, to);
  if (written != output) for (let at: usize = 0; at < bytes; at++) store<u8>(output + at, load<u8>(written + at));
  streamStore(target, buffer, bytes);
}

export function convertPixelsPrologue(args: usize, lmb: usize): void {
  streamCopy(lmb, args, bytesOf<Conversion>() + 2 * bytesOf<PixelRows>());
}

export function convertPixels(_args: usize, lmb: usize, item: u32): void {
  const job = changetype<Conversion>(lmb);
  const from = changetype<PixelRows>(lmb + bytesOf<Conversion>());
  const to = changetype<PixelRows>(lmb + bytesOf<Conversion>() + bytesOf<PixelRows>());
  const width = job.width;
  const end = min(job.height, (item + 1) * job.rowsPerItem);
  for (let row = item * job.rowsPerItem; row < end; row++) {
    const source = from.start + row * from.stride;
    const target = to.start + row * to.stride;
    for (let x: u32 = 0, count: u32 = 0; x < width; x += count) {
      count = width - x < 8 ? width - x : min(job.runLength, (width - x) & ~7);
      convertRun(lmb, target + bytesOfRun(x, to), source + bytesOfRun(x, from), count, from, to);
    }
  }
}
