// How kernels move data between system memory and the LMB, and share memory with one another.
// This is the fast build: an operation names the address to use, and where no copy is needed that is the far end itself.

/** Brings `bytes` from `source` to the LMB `buffer`, and waits for them. Returns the address to read; do not write it. */
export function streamLoad(_buffer: usize, source: usize, _bytes: usize): usize {
  return source;
}

/** As `streamLoad`, but the thread goes on. The data may be read after `wait`. */
export function prefetch(_buffer: usize, source: usize, _bytes: usize): usize {
  return source;
}

/** Blocks until the thread's prefetches have arrived. */
export function wait(): void {
  // The fast build has nothing in flight.
}

/** As `streamLoad`, for data that the kernel will change: it really is in `buffer` afterwards. */
export function streamCopy(buffer: usize, source: usize, bytes: usize): void {
  for (let at: usize = 0; at < bytes; at += 16) v128.store(buffer + at, v128.load(source + at));
}

/** The address at which to write data that `streamStore` will then send from the LMB `buffer` to `target`. */
export function streamOutput(_buffer: usize, target: usize): usize {
  return target;
}

/** Sends the `bytes` that were written at `streamOutput(buffer, target)`. */
export function streamStore(_target: usize, _buffer: usize, _bytes: usize): void {
  // They were written in place.
}

/** As `streamLoad`, for `rows` rows that lie `stride` apart. At the result they lie `streamStride` apart. */
export function streamLoadRows(_buffer: usize, source: usize, _stride: usize, _rowBytes: usize, _rows: u32): usize {
  return source;
}

/** As `streamStore`, for rows that were written `streamStride` apart. */
export function streamStoreRows(_target: usize, _buffer: usize, _stride: usize, _rowBytes: usize, _rows: u32): void {
  // They were written in place.
}

/** Streamed rows are packed in the LMB, and keep their stride where they are used in place. */
export function streamStride(stride: usize, _rowBytes: usize): usize {
  return stride;
}

/** Advances a counter that all threads share, and returns its old value. */
export function claim(counter: usize, amount: usize): usize {
  return atomic.add<u32>(counter, <u32>amount);
}
