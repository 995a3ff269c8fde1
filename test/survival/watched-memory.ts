// System memory under watch: each range starts as rubbish, lies between guard bytes, and counts against a budget.
import { lmbSliceOf, processMemory } from '../../src/gpgpu-sim/memory.js';

const GUARD_BYTES = 4096;
const GUARD = Buffer.alloc(GUARD_BYTES, 0xa5);
const RUBBISH_BYTES = 1 << 17;

export interface Watch {
  /** Ranges are refused once this much is taken. It can be changed at any time. */
  budgetBytes: number;
  readonly takenBytes: number;
}

/** Throws if `run` wrote beside a range, or kept one. Every context must be opened and closed inside it. */
export function withWatchedMemory<T>(rubbish: number, run: (watch: Watch) => T): T {
  const { system, u8 } = processMemory();
  const take = system.take.bind(system);
  const giveBack = system.giveBack.bind(system);
  const watch = { budgetBytes: Infinity, takenBytes: 0 };
  let overruns = 0;
  // No range may be taken for fresh, and so for zero, once it holds rubbish.
  system.untouchedFrom = u8.length;
  u8.fill(rubbish, lmbSliceOf(0), lmbSliceOf(0) + RUBBISH_BYTES);
  system.take = (bytes) => {
    const start = watch.takenBytes + bytes > watch.budgetBytes ? undefined : take(bytes + 2 * GUARD_BYTES);
    if (start === undefined) return undefined;
    const address = start + GUARD_BYTES;
    watch.takenBytes += bytes;
    for (const guard of [start, address + bytes]) u8.set(GUARD, guard);
    u8.fill(rubbish, address, address + Math.min(bytes, RUBBISH_BYTES));
    return address;
  };
  system.giveBack = (address, bytes) => {
    watch.takenBytes -= bytes;
    for (const guard of [address - GUARD_BYTES, address + bytes]) {
      if (!GUARD.equals(u8.subarray(guard, guard + GUARD_BYTES))) overruns++;
    }
    giveBack(address - GUARD_BYTES, bytes + 2 * GUARD_BYTES);
  };
  try {
    const result = run(watch);
    if (overruns > 0) throw new Error(`${overruns} writes fell outside their allocations`);
    if (watch.takenBytes !== 0) throw new Error(`${watch.takenBytes} bytes were never given back`);
    return result;
  } finally {
    Object.assign(system, { take, giveBack });
  }
}
