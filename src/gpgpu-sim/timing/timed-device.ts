// The timed way to run a device's launches: on the metered kernels and the timing model, on the caller's thread alone.
import type { Machine } from '../machine.js';
import type { MemoryViews } from '../memory.js';
import type { Program } from '../program.js';
import { countItem, hasFault, recordFault } from '../status-block.js';
import type { SimulatedThread } from './core.js';
import { TimingModel, type WorkSource } from './model.js';
import {
  addCycles,
  type CycleCauses,
  noCycles,
  noFigures,
  type Stage,
  sumOfStages,
  type Timeline,
  type TimingReport,
} from './report.js';
import { Tracer } from './tracer.js';

export interface SimulatorOptions {
  /** Keeps the start and end of every launch and work item, in the report's `timeline`. */
  readonly timeline?: boolean;
  /** Is called as each work item ends, to show progress. */
  readonly onWorkItem?: () => void;
}

/** Metered kernels, ready to time any device that has their fast twins. */
export interface Simulator {
  attach(kernels: readonly string[], machine: Machine, memory: MemoryViews, status: number): TimedDevice;
}

export function createSimulator(module: WebAssembly.Module, options: SimulatorOptions): Simulator {
  return {
    attach: (kernels, machine, memory, status) =>
      new TimedDevice({ module, kernels }, machine, memory, status, options),
  };
}

interface WaitingLaunch {
  readonly args: number;
  readonly items: number;
  nextItem: number;
}

export class TimedDevice implements WorkSource {
  private readonly tracer: Tracer;
  private readonly model: TimingModel;
  private readonly stages = new Map<string, Stage>();
  private readonly causesPerCore: CycleCauses[];
  private readonly timeline: Timeline | undefined;
  /** Launches of one kernel that have no barrier between them. */
  private readonly waiting: WaitingLaunch[] = [];
  private kernel = 0;

  constructor(
    private readonly program: Program,
    private readonly machine: Machine,
    private readonly memory: MemoryViews,
    private readonly status: number,
    private readonly options: SimulatorOptions,
  ) {
    this.tracer = new Tracer(program, memory, machine);
    this.model = new TimingModel(machine);
    this.causesPerCore = this.model.cores.map(noCycles);
    this.timeline = options.timeline ? { launches: [], items: [] } : undefined;
  }

  launch(kernel: number, args: number, items: number, overlapping: boolean): void {
    if (!overlapping || kernel !== this.kernel) this.drain();
    this.kernel = kernel;
    this.waiting.push({ args, items, nextItem: 0 });
    if (!overlapping) this.drain();
  }

  /** Runs the launches that are waiting. */
  drain(): void {
    if (this.waiting.length === 0) return;
    const { model, kernelName: kernel } = this;
    const stage = this.stages.get(kernel) ?? { kernel, ...noFigures() };
    this.stages.set(kernel, stage);
    const start = model.time;
    const busyBefore = stage.busBusyCycles;
    stage.launches += this.waiting.length;
    this.tracer.countIn(stage);
    model.run(this);
    this.waiting.length = 0;

    const causes = noCycles();
    for (const core of model.cores) {
      addCycles(causes, core.causes);
      addCycles(this.causesPerCore[core.index], core.causes);
    }
    addCycles(stage.causes, causes);
    stage.cycles += model.time - start;
    const busBusyCycles = stage.busBusyCycles - busyBefore;
    this.timeline?.launches.push({ kernel, start, end: model.time, busBusyCycles, causes });
  }

  take(thread: SimulatedThread): boolean {
    const { memory, status, waiting } = this;
    const launch = waiting.at(0);
    if (launch === undefined || hasFault(memory, status)) return false;
    const item = (thread.item = launch.nextItem++);
    if (launch.nextItem === launch.items) waiting.shift();
    try {
      this.tracer.run(thread.trace, this.kernel, launch.args, thread.lmb, item, thread.preparedFor !== launch);
    } catch (error) {
      const where = `work item ${item} on core ${thread.core.index}, thread ${thread.index}`;
      recordFault(memory, status, `Kernel ${this.kernelName} trapped in ${where}: ${(error as Error).message}`);
      return false;
    }
    thread.preparedFor = launch;
    countItem(memory, status, thread.core.index);
    return true;
  }

  finished({ item, core, index, itemStart }: SimulatedThread, end: number): void {
    this.options.onWorkItem?.();
    this.timeline?.items.push({
      kernel: this.kernelName,
      item,
      core: core.index,
      thread: index,
      start: itemStart,
      end,
    });
  }

  /** Everything since the device was made. */
  report(): TimingReport {
    const { machine, causesPerCore, timeline } = this;
    const stages = [...this.stages.values()];
    const total = sumOfStages(stages);
    const seconds = total.cycles / (machine.clockMhz * 1e6);
    return structuredClone({ machine, seconds, ...total, stages, causesPerCore, ...(timeline && { timeline }) });
  }

  private get kernelName(): string {
    return this.program.kernels[this.kernel];
  }
}
