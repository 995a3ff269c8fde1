// The metered build compiles this in place of ../streams.ts, which says what each operation means.
// Here data really moves through the LMB. Each declared function is one instruction, which timing/tracer.ts carries out.

declare function loadRows(buffer: usize, source: usize, stride: usize, rowBytes: usize, rows: u32): void;
declare function storeRows(target: usize, buffer: usize, stride: usize, rowBytes: usize, rows: u32): void;
declare function startLoad(buffer: usize, source: usize, bytes: usize): void;
declare function awaitLoads(): void;

export function streamLoad(buffer: usize, source: usize, bytes: usize): usize {
  return streamLoadRows(buffer, source, 0, bytes, 1);
}

export function prefetch(buffer: usize, source: usize, bytes: usize): usize {
  startLoad(buffer, source, bytes);
  return buffer;
}

export function wait(): void {
  awaitLoads();
}

export function streamCopy(buffer: usize, source: usize, bytes: usize): void {
  loadRows(buffer, source, 0, (bytes + 15) & ~15, 1);
}

export function streamOutput(buffer: usize, _target: usize): usize {
  return buffer;
}

export function streamStore(target: usize, buffer: usize, bytes: usize): void {
  storeRows(target, buffer, 0, bytes, 1);
}

export function streamLoadRows(buffer: usize, source: usize, stride: usize, rowBytes: usize, rows: u32): usize {
  loadRows(buffer, source, stride, rowBytes, rows);
  return buffer;
}

export function streamStoreRows(target: usize, buffer: usize, stride: usize, rowBytes: usize, rows: u32): void {
  storeRows(target, buffer, stride, rowBytes, rows);
}

export function streamStride(_stride: usize, rowBytes: usize): usize {
  return rowBytes;
}

export function claim(counter: usize, amount: usize): usize {
  return atomic.add<u32>(counter, <u32>amount);
}
