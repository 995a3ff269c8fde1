// The prefiltered copies that an image keeps, until it changes or memory runs out.
import type { Heap } from '../../gpgpu-sim/heap.js';
import type { CommandMemory } from '../memory/command-memory.js';
import type { Raster } from '../raster.js';

/** Small images may keep copies that are larger than themselves. */
const SPARE_BYTES = 1 << 18;

/** A fine copy has more pixels than will show. It is for reading between them. */
export type Grain = 'plain' | 'fine';

export interface ImageCopy extends Raster {
  /** The size that it was filtered for. */
  readonly shownWidth: number;
  readonly shownHeight: number;
  readonly grain: Grain;
  readonly wraps: boolean;
  /** Of its allocation. */
  readonly bytes: number;
}

/** Those that hold any copies, by the heap of their renderer. */
const holders = new WeakMap<Heap, Set<ImageCopies>>();

/** Gives up all the copies in a heap, once the launches that `memory` serves are complete. */
export function evictImageCopies(heap: Heap, memory: CommandMemory): void {
  for (const copies of holders.get(heap) ?? []) copies.free(memory);
}

/** Copies of one allocation's pixels that are better to sample from: the latest of each grain that was made from each raster. */
export class ImageCopies {
  /** An icon that is drawn both on and off the pixel grid needs one of each. */
  private copies: Record<Grain, Map<Raster, ImageCopy>> | undefined = undefined;
  private heldBytes = 0;
  private stale = false;

  /** Together they may take about `budgetBytes`. */
  constructor(
    private readonly heap: Heap,
    private readonly budgetBytes: number,
  ) {}

  /** Whatever writes the pixels must call this. */
  invalidate(): void {
    this.stale = true;
  }

  find(original: Raster, grain: Grain): ImageCopy | undefined {
    return this.stale ? undefined : this.copies?.[grain].get(original);
  }

  /** Takes over the copy's allocation. What it replaces is freed with `memory`. */
  keep(original: Raster, copy: ImageCopy, memory: CommandMemory): void {
    if (this.stale || this.heldBytes > this.budgetBytes + SPARE_BYTES) this.free(memory);
    const replaced = this.find(original, copy.grain);
    if (replaced) memory.freeLater(this.heap, replaced.address, replaced.bytes);
    this.heldBytes += copy.bytes - (replaced?.bytes ?? 0);
    (this.copies ??= { plain: new Map(), fine: new Map() })[copy.grain].set(original, copy);
    holders.set(this.heap, (holders.get(this.heap) ?? new Set<ImageCopies>()).add(this));
  }

  free(memory: CommandMemory): void {
    const held = this.copies ? [...this.copies.plain.values(), ...this.copies.fine.values()] : [];
    for (const { address, bytes } of held) memory.freeLater(this.heap, address, bytes);
    holders.get(this.heap)?.delete(this);
    this.copies = undefined;
    this.heldBytes = 0;
    this.stale = false;
  }
}
