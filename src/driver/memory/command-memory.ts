import { Fence } from '../../gpgpu-sim/device.js';
import { OutOfDeviceMemory } from '../../gpgpu-sim/errors.js';
import type { Heap } from '../../gpgpu-sim/heap.js';

const BLOCK_BYTES = 1 << 16;

/** System memory that lives as long as the launches of one batch: their arguments, records and scratch space. */
export class CommandMemory {
  /** The heap, address and size of everything to free. */
  private readonly heaps: Heap[] = [];
  private readonly ranges: number[] = [];
  private held = 0;
  private cursor = 0;
  private end = 0;
  /** The end of the batch's launches, once they have all been made. */
  readonly fence = new Fence();
  /** How much this batch keeps from other use. */
  heldBytes = 0;
  /** Where to turn when system memory is full. */
  reserve: Heap | undefined = undefined;

  constructor(private readonly system: Heap) {}

  /** An address on a vector boundary, with undefined contents. */
  allocate(wanted: number): number {
    if (wanted > BLOCK_BYTES / 4) return this.take(wanted);
    const bytes = (wanted + 15) & -16;
    if (this.cursor + bytes > this.end) {
      this.cursor = this.take(BLOCK_BYTES);
      this.end = this.cursor + BLOCK_BYTES;
    }
    this.cursor += bytes;
    return this.cursor - bytes;
  }

  allocateZeroed(bytes: number): number {
    return this.take(bytes, true);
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

  private take(bytes: number, zeroed = false): number {
    try {
      return this.takeFrom(this.system, bytes, zeroed);
    } catch (error) {
      if (!(this.reserve && error instanceof OutOfDeviceMemory)) throw error;
      return this.takeFrom(this.reserve, bytes, zeroed);
    }
  }

  private takeFrom(heap: Heap, bytes: number, zeroed: boolean): number {
    const address = zeroed ? heap.allocateZeroed(bytes) : heap.allocate(bytes);
    this.freeLater(heap, address, bytes);
    return address;
  }
}
