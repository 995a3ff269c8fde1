// The timing model: threads take work items from the scratch counter, issue in turn, and share one bus.
// It is driven by events, and an item is executed at the moment when a thread takes it.
import { type Machine, MAX_THREAD_LMB_BYTES, threadLmbBytes } from '../machine.js';
import { lmbSliceOf } from '../memory.js';
import { Bus } from './bus.js';
import { Core, SimulatedThread } from './core.js';
import { Sequencer } from './sequencer.js';
import { Operation } from './trace.js';

export interface WorkSource {
  /** Executes the next work item into the thread's trace. False if there is none. */
  take(thread: SimulatedThread): boolean;
  finished(thread: SimulatedThread, time: number): void;
}

export class TimingModel {
  readonly cores: Core[];
  /** When the latest launch ended. */
  time = 0;
  private readonly bus = new Bus();

  constructor(private readonly machine: Machine) {
    const { cores, threadsPerCore } = machine;
    // Threads have shares of their own as far as the caller's slice has room, and beyond that take turns, as in the fast build.
    const shareBytes = threadLmbBytes(machine);
    const shares = Math.floor(MAX_THREAD_LMB_BYTES / Math.max(shareBytes, 1));
    this.cores = Array.from({ length: cores }, (_, index) => new Core(index, machine));
    for (const core of this.cores) {
      for (let index = 0; index < threadsPerCore; index++) {
        const share = (core.index * threadsPerCore + index) % shares;
        core.threads.push(new SimulatedThread(core, index, lmbSliceOf(0) + share * shareBytes));
      }
    }
  }

  /** Runs all of the work, up to the barrier that ends it. Each core is left with the causes of these cycles. */
  run(work: WorkSource): void {
    const { cores, bus } = this;
    const sequencer = new Sequencer(bus, this.machine);
    this.start(work);
    for (;;) {
      const core = this.earliestCore();
      if (Math.min(core.nextEvent, sequencer.nextEvent) === Infinity) break;
      if (sequencer.nextEvent <= core.nextEvent) sequencer.advance();
      else this.advance(core, sequencer, work);
    }
    this.time = Math.max(bus.freeAt, sequencer.freeAt, ...cores.map(({ time }) => time));
    for (const core of cores) core.causes.barrier += this.time - core.time;
  }

  private advance(core: Core, sequencer: Sequencer, work: WorkSource): void {
    core.advance();
    for (const thread of core.threads) {
      while (thread.slotsLeft === 0 && thread.readyAt <= core.time) this.endStep(thread, sequencer, work);
    }
    core.plan();
  }

  private start(work: WorkSource): void {
    const { cores, machine } = this;
    for (const core of cores) core.launch(this.time);
    // The first thread of every core reaches the scratch counter before any core's second.
    for (let index = 0; index < machine.threadsPerCore; index++) {
      for (const core of cores) this.takeItem(core.threads[index], work);
    }
    for (const core of cores) core.plan();
  }

  private earliestCore(): Core {
    let earliest = this.cores[0];
    for (const core of this.cores) if (core.nextEvent < earliest.nextEvent) earliest = core;
    return earliest;
  }

  private takeItem(thread: SimulatedThread, work: WorkSource): void {
    const { core, trace } = thread;
    thread.readyAt = Infinity;
    if (!work.take(thread)) return;
    thread.readyAt = thread.itemStart = core.time;
    thread.step = 0;
    thread.slotsLeft = trace.slots[0];
    // The core charges every slot to issue.
    core.causes.issue -= trace.divideSlots + trace.gmbSlots;
    core.causes.divide += trace.divideSlots;
    core.causes.gmb += trace.gmbSlots;
  }

  private endStep(thread: SimulatedThread, sequencer: Sequencer, work: WorkSource): void {
    const { core, trace, step } = thread;
    const { memoryLatency } = this.machine;
    const busCycles = trace.busCycles[step];
    switch (trace.operations[step]) {
      case Operation.Load:
        core.block(thread, this.bus.cross(core.time, busCycles), memoryLatency);
        break;
      case Operation.Store:
        core.block(thread, this.bus.cross(core.time, busCycles), 0);
        break;
      case Operation.Prefetch:
        thread.prefetchedAt = this.bus.cross(core.time, busCycles);
        break;
      case Operation.Wait:
        core.block(thread, thread.prefetchedAt, memoryLatency);
        break;
      case Operation.End:
        work.finished(thread, core.time);
        this.takeItem(thread, work);
        return;
      default:
        sequencer.request(thread);
    }
    thread.slotsLeft = trace.slots[++thread.step];
  }
}
