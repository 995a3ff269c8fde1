// A real thread, as the carrier of simulated cores.
import { lmbSliceOf, type MemoryViews } from './memory.js';
import type { LoadedProgram } from './program.js';
import { countItem, hasFault, recordFault } from './status-block.js';

/** One run of a kernel over a number of work items. */
export class Launch {
  /** Differs between any two launches that a thread may meet in a row. */
  id = 0;
  kernel = 0;
  args = 0;
  /** The status block of the device that launched it. */
  status = 0;
  cores = 1;
  hostThreads = 1;
}

/** Runs work items on one real thread. Of `n` host threads, number `i` carries cores i, i + n, i + 2n ... in turn. */
export class HostThread {
  private readonly lmb: number;
  private preparedLaunch = NaN;
  private core: number;

  constructor(
    readonly index: number,
    private readonly memory: MemoryViews,
    private readonly loaded: LoadedProgram,
  ) {
    this.lmb = lmbSliceOf(index);
    this.core = index;
  }

  /** Never throws: a trap is recorded, and the device's items are skipped until it has seen the fault. */
  run(launch: Launch, item: number): void {
    const { memory, loaded, lmb } = this;
    const { kernel, args, status } = launch;
    if (hasFault(memory, status)) return;
    const core = this.nextCore(launch);
    try {
      if (this.preparedLaunch !== launch.id) loaded.prologues[kernel]?.(args | 0, lmb);
      this.preparedLaunch = launch.id;
      loaded.entries[kernel](args | 0, lmb, item);
      countItem(memory, status, core);
    } catch (error) {
      const where = `Kernel ${loaded.program.kernels[kernel]} trapped in work item ${item} on core ${core}`;
      recordFault(memory, status, `${where}: ${(error as Error).message}`);
    }
  }

  /** Makes the next item run its prologue. */
  forgetLmb(): void {
    this.preparedLaunch = NaN;
  }

  private nextCore({ cores, hostThreads }: Launch): number {
    const next = this.core + hostThreads;
    return (this.core = next < cores && next % hostThreads === this.index ? next : this.index);
  }
}
