// Structs on their way between system memory and the LMB.
import { streamCopy, streamLoad, streamOutput } from '../../gpgpu-sim/device/streams';

/** A struct's size in whole vectors, which is how the driver lays them out. */
export function bytesOf<T>(): usize {
  return (offsetof<T>() + 15) & ~15;
}

export function addressOf<T>(record: T): usize {
  return changetype<usize>(record);
}

/** Streams one struct in, to be read. */
export function loadRecord<T>(buffer: usize, source: usize): T {
  return changetype<T>(streamLoad(buffer, source, bytesOf<T>()));
}

/** Copies one struct into the LMB, where the thread may change it. */
export function copyRecord<T>(buffer: usize, source: usize): T {
  streamCopy(buffer, source, bytesOf<T>());
  return changetype<T>(buffer);
}

/** Streams bytes in, to be changed at the result and then sent back by `streamStore`. */
export function streamUpdate(buffer: usize, source: usize, bytes: usize): usize {
  streamLoad(buffer, source, bytes);
  return streamOutput(buffer, source);
}
