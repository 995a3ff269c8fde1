import { CommandMemory } from './command-memory.js';
import type { Gpu } from '../program.js';

/** Double-buffered command memory: the cores read one batch's while the host writes the next one's. */
export class CommandQueue {
  /** For whatever is launched before the next `advance`. */
  memory: CommandMemory;
  private inFlight: CommandMemory;

  constructor(readonly gpu: Gpu) {
    this.memory = new CommandMemory(gpu.system);
    this.inFlight = new CommandMemory(gpu.system);
  }

  /** Ends a batch whose launches have all been made. Waits for the one before it, and reuses its memory. */
  advance(): void {
    const { gpu, memory, inFlight } = this;
    gpu.mark(memory.fence);
    gpu.waitFor(inFlight.fence);
    inFlight.release();
    if (gpu.hasReached(memory.fence)) memory.release();
    this.memory = inFlight;
    this.inFlight = memory;
  }

  /**
   * Runs work that must not fail for want of memory, and that leaves no draw recorded. If it has had to take the
   * reserve, it is finished at once, so that the next such work finds the reserve free.
   */
  withReserve(work: (queue: this) => void): void {
    const { memory } = this;
    const { reserve } = this.gpu;
    memory.reserve = reserve;
    try {
      work(this);
    } finally {
      memory.reserve = undefined;
      if (reserve.holdsMemory) this.returnReserve();
    }
  }

  /** Waits for every launch. */
  finish(): void {
    try {
      this.gpu.finish();
    } finally {
      this.memory.release();
      this.inFlight.release();
    }
  }

  private returnReserve(): void {
    try {
      this.finish();
    } finally {
      this.gpu.reserve.release();
    }
  }
}
