// Allocation within one of the machine's memories.
import { OutOfDeviceMemory } from './errors.js';
import type { MemoryViews } from './memory.js';
import type { RangeAllocator } from './range-allocator.js';
import { RangeList } from './range-list.js';

const SLAB_BYTES = 1 << 17;
const LARGEST_BLOCK = 1 << 14;
const RANGE_ALIGNMENT = 4096;

/** Rounds up to one of four sizes in each octave, and to whole cache lines. */
function blockBytes(bytes: number): number {
  const step = Math.max(64, 1 << (29 - Math.clz32(bytes | 256)));
  return Math.max(step, (bytes + step - 1) & -step);
}

/**
 * One device's share of a memory. Small blocks are cut from slabs and recycled by size; large ones are ranges of their
 * own. `release` gives everything back at once, so closing a device cannot leak.
 */
export class Heap {
  private readonly ranges = new RangeList();
  private readonly freeBlocks: (number[] | undefined)[] = [];
  private slabCursor = 0;
  private slabEnd = 0;
  usedBytes = 0;

  constructor(
    private readonly name: string,
    readonly memory: MemoryViews,
    private readonly source: RangeAllocator,
    private readonly capacityBytes = Infinity,
  ) {}

  get holdsMemory(): boolean {
    return this.ranges.count > 0;
  }

  /** An address on a cache line, with undefined contents; or undefined if there is no room. */
  tryAllocate(bytes: number): number | undefined {
    if (this.usedBytes + bytes > this.capacityBytes) return undefined;
    const address = bytes > LARGEST_BLOCK ? this.takeRange(bytes) : this.takeBlock(blockBytes(bytes));
    if (address !== undefined) this.usedBytes += bytes;
    return address;
  }

  allocate(bytes: number): number {
    const address = this.tryAllocate(bytes);
    if (address === undefined) throw new OutOfDeviceMemory(`${this.name} has no room for ${bytes} more bytes`);
    return address;
  }

  allocateZeroed(bytes: number): number {
    // Filling fresh pages would make the host commit them.
    const { untouchedFrom } = this.source;
    const address = this.allocate(bytes);
    // V8 fills shared memory an element at a time. Every allocation is whole cache lines.
    this.memory.f64.fill(0, address / 8, Math.ceil(Math.min(address + bytes, untouchedFrom) / 8));
    return address;
  }

  /** `bytes` is what was asked for. */
  free(address: number, bytes: number): void {
    this.usedBytes -= bytes;
    if (bytes <= LARGEST_BLOCK) {
      (this.freeBlocks[blockBytes(bytes) >> 6] ??= []).push(address);
    } else {
      const { ranges } = this;
      const index = ranges.firstFrom(address);
      if (index < ranges.count && ranges.startOf(index) === address) this.giveBack(index);
    }
  }

  release(): void {
    while (this.holdsMemory) this.giveBack(this.ranges.count - 1);
    this.freeBlocks.length = this.slabCursor = this.slabEnd = this.usedBytes = 0;
  }

  private takeRange(wanted: number): number | undefined {
    const bytes = Math.ceil(wanted / RANGE_ALIGNMENT) * RANGE_ALIGNMENT;
    const address = this.source.take(bytes);
    if (address !== undefined) this.ranges.insert(this.ranges.firstFrom(address), address, address + bytes);
    return address;
  }

  private giveBack(index: number): void {
    const { ranges } = this;
    this.source.giveBack(ranges.startOf(index), ranges.endOf(index) - ranges.startOf(index));
    ranges.remove(index);
  }

  private takeBlock(bytes: number): number | undefined {
    const recycled = this.freeBlocks[bytes >> 6]?.pop();
    if (recycled !== undefined) return recycled;
    if (this.slabCursor + bytes > this.slabEnd) {
      const slab = this.takeRange(SLAB_BYTES);
      if (slab === undefined) return undefined;
      this.slabCursor = slab;
      this.slabEnd = slab + SLAB_BYTES;
    }
    this.slabCursor += bytes;
    return this.slabCursor - bytes;
  }
}
