import type { Heap } from '../gpgpu-sim/heap.js';

const BLOCK_BYTES = 1 << 16;

/** System memory that lives as long as the launches of one batch: their arguments, records and scratch space. */
export class CommandMemory {
  /** The heap, address and size of everything to free. */
  private readonly heaps: Heap[] = [];
  private readonly ranges: number[] = [];
  private held = 0;
  private cursor = 0;
  private end = 0;
  /** How much this batch keeps from other use. */
  heldBytes = 0;

  constructor(private readonly system: Heap) {}

  /** An address on a vector boundary, with undefined contents. */
  allocate(wanted: number): number {
    const bytes = Math.ceil(wanted / 16) * 16;
    if (bytes > BLOCK_BYTES / 4) return this.take(bytes);
    if (this.cursor + bytes > this.end) {
      this.cursor = this.take(BLOCK_BYTES);
      this.end = this.cursor + BLOCK_BYTES;
    }
    this.cursor += bytes;
    return this.cursor - bytes;
  }

  allocateZeroed(bytes: number): number {
    const address = this.system.allocateZeroed(bytes);
    this.freeLater(this.system, address, bytes);
    return address;
  }

  /** Takes over an allocation that a recorded draw may still read. */
  freeLater(heap: Heap, address: number, bytes: number): void {
    this.heaps[this.held] = heap;
    this.ranges[2 * this.held] = address;
    this.ranges[2 * this.held + 1] = bytes;
    this.held++;
    this.heldBytes += bytes;
  }

  /** The launches must be complete. */
  release(): void {
    const { heaps, ranges } = this;
    while (this.held > 0) {
      const last = --this.held;
      heaps[last].free(ranges[2 * last], ranges[2 * last + 1]);
    }
    this.cursor = this.end = this.heldBytes = 0;
  }

  private take(bytes: number): number {
    const address = this.system.allocate(bytes);
    this.freeLater(this.system, address, bytes);
    return address;
  }
}
