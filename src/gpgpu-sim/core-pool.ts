// The core pool: launches in, finished work items out, on the caller and its workers.
import { DeviceFault } from './errors.js';
import type { HostThread, Launch } from './host-thread.js';
import { type Fence, LaunchQueue, ThreadState } from './launch-queue.js';
import type { MemoryViews } from './memory.js';
import type { Program } from './program.js';
import { startWorkers } from './workers.js';

const NAP_MS = 100;
/** Naps are counted, not timed, so that a process that was suspended does not wake to a false alarm. */
const NAPS_FOR_START = 100;
const NAPS_WITHOUT_PROGRESS = 600;

/** The workers and their queue. The caller is host thread 0: it takes items too, whenever it would otherwise wait. */
export class CorePool {
  private readonly queue = new LaunchQueue();
  private readonly stoppers: (() => void)[] = [];
  private threads = 1;

  constructor(
    private readonly caller: HostThread,
    private readonly memory: MemoryViews,
    private readonly program: Program,
    private readonly patienceNaps = NAPS_WITHOUT_PROGRESS,
  ) {}

  /** A pool that has lost a worker takes no more work. */
  get broken(): boolean {
    return this.queue.closed;
  }

  /** Starts whatever workers are missing. They join in when they are ready. */
  grow(hostThreads: number): void {
    if (hostThreads > this.threads) this.startThreads(hostThreads);
  }

  awaitWorkers(hostThreads: number): void {
    const { queue } = this;
    for (let thread = 1, naps = 0; thread < hostThreads && !this.broken;) {
      const { epoch } = queue;
      if (queue.stateOf(thread) !== ThreadState.Absent) thread++;
      else if (!queue.sleep(epoch, NAP_MS) && ++naps > NAPS_FOR_START) this.fail(`Host thread ${thread} did not start`);
    }
  }

  submit(launch: Launch, items: number, overlapping: boolean): Fence {
    const { queue } = this;
    if (!queue.taken(queue.roomFence)) this.wait(queue.roomFence);
    return queue.publish(launch, items, overlapping);
  }

  /** Makes the fence of the last launch exact, though it was overlapping. */
  seal(): void {
    this.queue.endOverlap();
  }

  reached(fence: Fence): boolean {
    return this.queue.reached(fence);
  }

  /** Waits for finished items, not for workers, so it does not matter whether any has started. */
  wait(fence: Fence): void {
    const { queue, caller } = this;
    let naps = 0;
    let progress = queue.completed;
    // The last wait may have ended in the middle of a launch, and timed devices use the caller's LMB too.
    caller.forgetLmb();
    for (let { epoch } = queue; !this.broken; epoch = queue.epoch) {
      if (queue.reached(fence)) return;
      if (queue.runNext(caller) || queue.sleep(epoch, NAP_MS)) continue;
      naps = progress === queue.completed ? naps + 1 : 0;
      progress = queue.completed;
      if (naps >= this.patienceNaps) this.fail(`A host thread gave no sign of life for ${(naps * NAP_MS) / 1000} s`);
    }
    this.drain();
    this.fail('A host thread died before the batch was drawn');
  }

  /** Stops the workers, once those that are alive have left the memory alone. */
  retire(): void {
    this.queue.close();
    this.drain();
    this.stopWorkers();
  }

  private startThreads(hostThreads: number): void {
    const { memory, program, queue, threads } = this;
    const task = { memory: memory.wasm, program, queue: queue.buffer };
    this.stoppers.push(
      startWorkers(Array.from({ length: hostThreads - threads }, (_, i) => ({ ...task, index: threads + i }))),
    );
    this.threads = hostThreads;
  }

  private drain(): void {
    const { queue } = this;
    for (let thread = 1, naps = 0; thread < this.threads && naps < this.patienceNaps;) {
      const { epoch } = queue;
      if (queue.stateOf(thread) !== ThreadState.Busy) thread++;
      else if (!queue.sleep(epoch, NAP_MS)) naps++;
    }
  }

  private stopWorkers(): void {
    for (const stop of this.stoppers.splice(0)) stop();
    this.threads = 1;
  }

  private fail(message: string): never {
    this.queue.close();
    this.stopWorkers();
    throw new DeviceFault(message);
  }
}
