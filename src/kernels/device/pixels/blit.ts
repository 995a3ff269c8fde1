// The blit kernel: rows of an image, tinted, over rows of premultiplied or opaque pixels. A work item is a band of rows.
import { streamLoad, streamOutput, streamStore } from '../../../gpgpu-sim/device/streams';
import { Blit } from '../layouts/conversion';
import { scaleBytes } from '../paint/blend';
import { sourceOver } from '../paint/bytes/blend-modes';
import { WHITE } from '../paint/bytes/compositing';
import { copyRecord } from '../records';
import { VECTOR } from '../vectors';
import { premultiplied } from './alpha';

function blended(source: v128, below: v128, tint: v128, tinted: bool, straight: bool): v128 {
  const colours = premultiplied(source, straight);
  return sourceOver(tinted ? scaleBytes(colours, tint) : colours, below);
}

function blendRun(
  out: usize,
  source: usize,
  below: usize,
  bytes: usize,
  tint: v128,
  tinted: bool,
  straight: bool,
): void {
  let at: usize = 0;
  for (; at + 2 * VECTOR <= bytes; at += 2 * VECTOR) {
    const second = blended(v128.load(source + at, VECTOR), v128.load(below + at, VECTOR), tint, tinted, straight);
    const first = blended(v128.load(source + at), v128.load(below + at), tint, tinted, straight);
    v128.store(out + at, second, VECTOR);
    v128.store(out + at, first);
  }
  for (; at < bytes; at += 4) {
    v128.store32_lane(
      out + at,
      blended(v128.load32_zero(source + at), v128.load32_zero(below + at), tint, tinted, straight),
      0,
    );
  }
}

function blitRun(lmb: usize, job: Blit, target: usize, from: usize, bytes: usize): void {
  const source = streamLoad(lmb + job.input, from, bytes);
  const below = streamLoad(lmb + job.below, target, bytes);
  const out = streamOutput(lmb + job.output, target);
  const tint = i32x4.splat(job.tint);
  if (job.tint != WHITE) blendRun(out, source, below, bytes, tint, true, job.straight);
  else if (job.straight) blendRun(out, source, below, bytes, tint, false, true);
  else blendRun(out, source, below, bytes, tint, false, false);
  streamStore(target, lmb + job.output, bytes);
}

export function blitPixelsPrologue(args: usize, lmb: usize): void {
  copyRecord<Blit>(lmb, args);
}

export function blitPixels(_args: usize, lmb: usize, item: u32): void {
  const job = changetype<Blit>(lmb);
  const rowBytes: u32 = 4 * job.width;
  const runBytes: u32 = 4 * job.runLength;
  for (let row = item * job.rowsPerItem, end = min(job.height, row + job.rowsPerItem); row < end; row++) {
    for (let at: u32 = 0; at < rowBytes; at += runBytes) {
      blitRun(
        lmb,
        job,
        job.target + row * job.targetStride + at,
        job.source + row * job.sourceStride + at,
        min(runBytes, rowBytes - at),
      );
    }
  }
}
