// What the host threads report to one device: its first fault, and the work items that each core has run.
import { MAX_CORES } from './machine.js';
import type { MemoryViews } from './memory.js';

const FAULTED = 0;
const MESSAGE_LENGTH = 4;
const MESSAGE = 8;
const ITEM_COUNTS = 256;
/** Each count has its own cache line, since different host threads write them. */
const COUNT_STRIDE = 64;

export const STATUS_BYTES = ITEM_COUNTS + MAX_CORES * COUNT_STRIDE;

export function faultWordOf(status: number): number {
  return status + FAULTED;
}

export function hasFault(memory: MemoryViews, status: number): boolean {
  return memory.i32[(status + FAULTED) >>> 2] !== 0;
}

export function recordFault(memory: MemoryViews, status: number, message: string): void {
  if (Atomics.exchange(memory.i32, (status + FAULTED) >>> 2, 1) !== 0) return;
  const bytes = new TextEncoder().encode(message).subarray(0, ITEM_COUNTS - MESSAGE);
  memory.u8.set(bytes, status + MESSAGE);
  memory.u32[(status + MESSAGE_LENGTH) >>> 2] = bytes.length;
}

/** Clears the fault and returns its message. No item of the device may be running. */
export function takeFault(memory: MemoryViews, status: number): string {
  memory.i32[(status + FAULTED) >>> 2] = 0;
  const start = status + MESSAGE;
  return new TextDecoder().decode(memory.u8.slice(start, start + memory.u32[(status + MESSAGE_LENGTH) >>> 2]));
}

export function countItem(memory: MemoryViews, status: number, core: number): void {
  memory.f64[(status + ITEM_COUNTS + core * COUNT_STRIDE) >>> 3]++;
}

export function itemCounts(memory: MemoryViews, status: number, cores: number): number[] {
  return Array.from({ length: cores }, (_, core) => memory.f64[(status + ITEM_COUNTS + core * COUNT_STRIDE) >>> 3]);
}
