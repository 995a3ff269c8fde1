// The one address space of the process: the GMB, then an LMB slice for each host thread, then system memory.
// That starts with a part for WebAssembly that runs on the host.
import { MAX_CORES, MAX_THREAD_LMB_BYTES } from './machine.js';
import { RangeAllocator } from './range-allocator.js';

export const PAGE_BYTES = 65_536;

/** The host's own WebAssembly has its static data at the lowest addresses, which fit in an instruction. */
export const HOST_STATICS_END = 8192;
/** The GMB starts with the kernels' constants, which the compiler places, and then the tables that a program builds. */
export const CONSTANTS_END = PAGE_BYTES;
/** Metered kernels keep their counters after the constants. */
export const METER_BLOCK = CONSTANTS_END - 64;
export const TABLES_END = 4 * PAGE_BYTES;
export const GMB_END = 64 << 20;
export const LMB_END = GMB_END + MAX_CORES * MAX_THREAD_LMB_BYTES;
/** The scratch space of the host's own WebAssembly ends here. */
export const HOST_END = LMB_END + (16 << 20);

/** Growing a shared memory traps running workers, so it has its full size at once. Untouched pages cost nothing. */
const PAGE_COUNTS = [65_536, 32_768, 16_384, 8192, 4096];

/** The end of system memory is kept back, so that work that has been accepted can be done when the rest is full. */
const RESERVE_SHARE = 1 / 16;

/** A host thread runs one simulated thread at a time, so one slice serves all that it carries. */
export function lmbSliceOf(hostThread: number): number {
  return GMB_END + hostThread * MAX_THREAD_LMB_BYTES;
}

/** Typed views of the address space. Addresses are unsigned: index with `>>>`. */
export class MemoryViews {
  readonly u8: Uint8Array;
  readonly u16: Uint16Array;
  readonly i16: Int16Array;
  readonly u32: Uint32Array;
  readonly i32: Int32Array;
  readonly f32: Float32Array;
  readonly f64: Float64Array;

  constructor(readonly wasm: WebAssembly.Memory) {
    const { buffer } = wasm;
    this.u8 = new Uint8Array(buffer);
    this.u16 = new Uint16Array(buffer);
    this.i16 = new Int16Array(buffer);
    this.u32 = new Uint32Array(buffer);
    this.i32 = new Int32Array(buffer);
    this.f32 = new Float32Array(buffer);
    this.f64 = new Float64Array(buffer);
  }
}

export class ProcessMemory extends MemoryViews {
  readonly global = new RangeAllocator(TABLES_END, GMB_END);
  private readonly reserveStart = this.u8.length * (1 - RESERVE_SHARE);
  readonly system = new RangeAllocator(HOST_END, this.reserveStart);
  /** The last page stays free, so that a vector load may start at any allocated byte. */
  readonly reserve = new RangeAllocator(this.reserveStart, this.u8.length - PAGE_BYTES);
}

function reserveLargest(): WebAssembly.Memory {
  let refusal: unknown;
  for (const pages of PAGE_COUNTS) {
    try {
      return new WebAssembly.Memory({ initial: pages, maximum: pages, shared: true });
    } catch (error) {
      refusal = error;
    }
  }
  throw new Error('The host refused address space for the device memory', { cause: refusal });
}

let memory: ProcessMemory | undefined;

export function processMemory(): ProcessMemory {
  return (memory ??= new ProcessMemory(reserveLargest()));
}
