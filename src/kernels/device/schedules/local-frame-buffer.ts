// A thread's local frame buffer: painted pixels wait in one half, with their positions, while the other is merged.
// A fragment is four premultiplied pixels of one row, and then their address in the surface.
import { awaitHalf, endMerge, postTransfer } from '../../../gpgpu-sim/device/sequencer';
import { FRAGMENT_BYTES } from '../../shared/tiles';
import { ObjectJob } from '../layouts/schedules';
import { sourceOver } from '../paint/bytes/blend-modes';
import { pack565, roundTo565, unpack565 } from '../paint/rgb565';
import { VECTOR } from '../vectors';

/** Source over, as the frame buffer's blend unit does it. */
function merge(fragment: usize, packed565: bool, rounds565: bool): void {
  const source = v128.load(fragment);
  const at = load<usize>(fragment, VECTOR);
  const old = packed565 ? unpack565(v128.load64_zero(at), false) : v128.load(at);
  let pixels = sourceOver(source, old);
  if (rounds565) pixels = roundTo565(pixels);
  if (packed565) v128.store64_lane(at, pack565(pixels, pixels), 0);
  else v128.store(at, pixels);
}

/**
 * Posts the half that is filling, and goes on to the other.
 * @outOfLine
 */
export function sendHalf(job: ObjectJob, item: u32, packed565: bool): void {
  const half = job.fillingHalf;
  const bytes = job.filledBytes;
  postTransfer(job.sequencer, item, half, bytes, 4 * (<u32>bytes / FRAGMENT_BYTES));
  for (let fragment = half; fragment < half + bytes; fragment += FRAGMENT_BYTES)
    merge(fragment, packed565, job.rounds565);
  endMerge();
  job.fillingHalf = job.otherHalf;
  job.otherHalf = half;
  job.filledBytes = 0;
}

export function addFragment(job: ObjectJob, item: u32, pixels: v128, address: usize, packed565: bool): void {
  if (job.filledBytes == 0) awaitHalf(job.fillingHalf);
  const fragment = job.fillingHalf + job.filledBytes;
  v128.store(fragment, pixels);
  store<usize>(fragment, address, VECTOR);
  job.filledBytes += FRAGMENT_BYTES;
  if (job.filledBytes + FRAGMENT_BYTES > job.halfBytes) sendHalf(job, item, packed565);
}
