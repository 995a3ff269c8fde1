import { trimScratch } from '../../geometry/module.js';
import type { Heap } from '../../gpgpu-sim/heap.js';
import type { CommandQueue } from './command-queue.js';

/** Past this, caches start afresh. A scene that needs more is tessellated again in every frame. */
const BUDGET_BYTES = 1 << 30;

/** Not a generation of any cache. */
export const NEVER_CACHED = -1;

/** Device memory for what can be made again: shapes, gradient records and ramps. It is all given up at once. */
export class CacheMemory {
  readonly system: Heap;
  /** For what the host reads at every draw. Among the shapes, each would cost it a cache miss. */
  readonly records: Heap;
  /** Anything cached in an earlier generation is gone. */
  generation = 0;

  constructor(private readonly queue: CommandQueue) {
    this.system = queue.gpu.createSystemHeap();
    this.records = queue.gpu.createSystemHeap();
  }

  get overBudget(): boolean {
    return this.system.usedBytes > BUDGET_BYTES;
  }

  /** No recorded draw may be waiting to be launched. */
  evictAll(): void {
    this.queue.finish();
    this.system.release();
    this.records.release();
    this.queue.gpu.global.release();
    trimScratch();
    this.generation++;
  }
}
