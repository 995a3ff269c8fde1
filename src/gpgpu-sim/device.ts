// What the driver sees of the machine: heaps, launches, fences and faults.
import type { CorePool } from './core-pool.js';
import { DeviceFault } from './errors.js';
import { Heap } from './heap.js';
import { Launch } from './host-thread.js';
import type { Fence as PoolFence } from './launch-queue.js';
import { type Machine, type MachineOptions, requireWholeNumber, resolveMachine, VECTOR_BYTES } from './machine.js';
import type { MemoryViews } from './memory.js';
import type { Runtime } from './runtime.js';
import { faultWordOf, hasFault, itemCounts, STATUS_BYTES, takeFault } from './status-block.js';
import type { TimingReport } from './timing/report.js';
import type { TimedDevice } from './timing/timed-device.js';
import { canStartWorkers, HOST_PARALLELISM } from './workers.js';

/** The part of every machine's GMB that the program's constants and tables take. */
const GMB_PROGRAM_BYTES = 24_576;

export const SEQUENCER_BYTES = 8;

export const enum LaunchFlags {
  /** Starts when every earlier launch is complete. */
  None = 0,
  /** May run beside the overlapping launches just before it. */
  Overlapping = 1,
  /** Less work than waking a worker costs. */
  Small = 2,
}

/** A point in a device's launches. Tickets wrap, and start again in a new pool, so they count within one stay only. */
export class Fence {
  /** How many times the device had left a pool. A new fence is always reached. */
  stay = -1;
  tickets: PoolFence = 0;
}

/** One simulated GP-GPU: its memories, and kernel launches that run in order while the caller goes on. */
export class Device<Kernel extends string = string> {
  readonly machine: Machine;
  readonly hostThreads: number;
  /** How many work items run at once, in real time or in simulated time. */
  readonly parallelism: number;
  readonly memory: MemoryViews;
  readonly system: Heap;
  readonly global: Heap;
  /** All devices have the same reserve, so each must release it before it returns to its caller. */
  readonly reserve: Heap;
  /** How many have been thrown. After one, what earlier launches should have written may be missing. */
  faults = 0;
  private readonly systemHeaps: Heap[] = [];
  private readonly next = new Launch();
  private readonly workersRequested: boolean;
  private readonly timed: TimedDevice | undefined;
  /** The pool that has unfinished launches of this device, if any has. */
  private busyPool: CorePool | undefined;
  private stay = 0;
  private readonly lastFence = new Fence();

  constructor(
    private readonly runtime: Runtime<Kernel>,
    options: MachineOptions,
  ) {
    const { memory } = runtime;
    this.machine = resolveMachine(options);
    const { cores, gmbVectors } = this.machine;
    if (options.hostThreads !== undefined) requireWholeNumber('hostThreads', options.hostThreads, 1, 1024);
    this.hostThreads = options.simulator ? 1 : Math.min(options.hostThreads ?? HOST_PARALLELISM, cores);
    this.parallelism = options.simulator ? cores * this.machine.threadsPerCore : this.hostThreads;
    this.workersRequested = options.hostThreads !== undefined && this.hostThreads > 1 && canStartWorkers();
    if (this.workersRequested) runtime.poolOf(this.hostThreads).awaitWorkers(this.hostThreads);

    this.memory = memory;
    this.system = this.createSystemHeap();
    this.reserve = new Heap('System memory', memory, memory.reserve);
    this.global = new Heap('The GMB', memory, memory.global, gmbVectors * VECTOR_BYTES - GMB_PROGRAM_BYTES);
    this.next.status = this.system.allocateZeroed(STATUS_BYTES);
    this.next.cores = cores;
    this.timed = options.simulator?.attach(runtime.program.kernels, this.machine, memory, this.next.status);
  }

  /** A share of system memory that can be released apart from the rest. */
  createSystemHeap(): Heap {
    const { memory } = this.runtime;
    const heap = new Heap('System memory', memory, memory.system);
    this.systemHeaps.push(heap);
    return heap;
  }

  /** Runs `kernel(args, lmb, item)` for each item. The memory that it uses must stay as it is until it is done. */
  launch(kernel: Kernel, args: number, items: number, flags = LaunchFlags.None): void {
    if (items === 0) return;
    const { runtime, next } = this;
    if (this.busyPool?.broken) this.finish();
    next.id = runtime.nextLaunchId();
    next.kernel = runtime.program.kernels.indexOf(kernel);
    next.args = args;
    next.hostThreads = 1;
    const overlapping = (flags & LaunchFlags.Overlapping) !== 0;
    if (this.timed) {
      this.timed.launch(next.kernel, args, items, overlapping);
    } else if (this.hostThreads === 1 || (flags & LaunchFlags.Small && this.hasReached(this.lastFence))) {
      runtime.runOnCaller(next, items);
    } else if (this.workersRequested || (runtime.workersWorthwhile && canStartWorkers())) {
      next.hostThreads = this.hostThreads;
      this.submit((this.busyPool ??= runtime.poolOf(this.hostThreads)), items, overlapping);
    } else {
      runtime.runInsteadOfWorkers(next, items);
    }
  }

  /** Readies a transfer sequencer (see device/sequencer.ts) for one launch: it is item 0's turn. */
  resetSequencer(address: number): void {
    this.memory.u32.set([0, faultWordOf(this.next.status)], address >>> 2);
  }

  /** Makes the fence mark everything launched so far. */
  mark(fence: Fence): Fence {
    this.timed?.drain();
    this.busyPool?.seal();
    fence.stay = this.lastFence.stay;
    fence.tickets = this.lastFence.tickets;
    return fence;
  }

  hasReached(fence: Fence): boolean {
    return fence.stay !== this.stay || this.busyPool?.reached(fence.tickets) === true;
  }

  waitFor(fence: Fence): void {
    try {
      if (fence.stay === this.stay) this.busyPool?.wait(fence.tickets);
    } catch (error) {
      this.abandonPool(error);
    }
  }

  /** Waits for every launch. Throws a DeviceFault if one went wrong; the device is usable again afterwards. */
  finish(): void {
    const { memory, next } = this;
    this.waitFor(this.mark(this.lastFence));
    this.leavePool();
    if (!hasFault(memory, next.status)) return;
    this.faults++;
    throw new DeviceFault(takeFault(memory, next.status));
  }

  workItemsPerCore(): number[] {
    return itemCounts(this.memory, this.next.status, this.machine.cores);
  }

  /** The cycles of every finished launch, if the device has a simulator. */
  timing(): TimingReport | undefined {
    return this.timed?.report();
  }

  close(): void {
    try {
      this.finish();
    } finally {
      for (const heap of this.systemHeaps) heap.release();
      this.global.release();
    }
  }

  private submit(pool: CorePool, items: number, overlapping: boolean): void {
    try {
      this.lastFence.tickets = pool.submit(this.next, items, overlapping);
      this.lastFence.stay = this.stay;
    } catch (error) {
      this.abandonPool(error);
    }
  }

  /** A pool that fails has nothing more of ours to wait for. */
  private abandonPool(failure: unknown): never {
    this.faults++;
    this.leavePool();
    throw failure;
  }

  private leavePool(): void {
    this.busyPool = undefined;
    this.stay++;
  }
}
