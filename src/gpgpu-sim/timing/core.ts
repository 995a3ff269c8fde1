// One core's issue logic. It works in rounds: every thread that is ready when a round starts gets one issue slot, and
// the round lasts at least as long as the pipeline is deep. Rounds in which nothing changes are taken together.
import type { Machine } from '../machine.js';
import { type CycleCauses, noCycles } from './report.js';
import { Trace } from './trace.js';

export class SimulatedThread {
  readonly trace = new Trace();
  /** The step of the trace that is in hand, and its issue slots that are still to come. */
  step = 0;
  slotsLeft = 0;
  /** When it can issue again. Infinity while it has no work. */
  readyAt = Infinity;
  /** When its latest prefetch will have crossed the bus. */
  prefetchedAt = -Infinity;
  item = 0;
  itemStart = 0;
  /** The launch whose prologue it has run. */
  preparedFor: object | undefined;

  constructor(
    readonly core: Core,
    readonly index: number,
    /** The address of its share of the LMB. */
    readonly lmb: number,
  ) {}
}

export class Core {
  readonly threads: SimulatedThread[] = [];
  /** Since the launch began. */
  causes: CycleCauses = noCycles();
  /** The start of the next round. Every cycle before it has been charged. */
  time = 0;
  /** When a thread next ends a step or joins the rounds. Infinity if none will. */
  nextEvent = Infinity;
  /** Until when some thread waits for the bus, for memory and for the sequencer. */
  private busUntil = 0;
  private latencyUntil = 0;
  private sequencerUntil = 0;
  /** Threads that wait for the sequencer, and do not yet know for how long. */
  private parkedThreads = 0;
  private readyThreads = 0;

  constructor(
    readonly index: number,
    private readonly machine: Machine,
  ) {}

  /** Starts a launch, after the barrier at `time`. */
  launch(time: number): void {
    this.causes = { ...noCycles(), launch: this.machine.launchCycles };
    this.time = time + this.machine.launchCycles;
    this.parkedThreads = 0;
  }

  park(thread: SimulatedThread): void {
    thread.readyAt = Infinity;
    this.parkedThreads++;
  }

  unpark(thread: SimulatedThread, time: number): void {
    thread.readyAt = time;
    this.parkedThreads--;
    this.sequencerUntil = Math.max(this.sequencerUntil, time);
  }

  /** Blocks a thread until its data has `crossed` the bus, and `latency` cycles more have passed. */
  block(thread: SimulatedThread, crossed: number, latency: number): void {
    thread.readyAt = crossed + latency;
    this.busUntil = Math.max(this.busUntil, crossed);
    this.latencyUntil = Math.max(this.latencyUntil, thread.readyAt);
  }

  /** Works out `nextEvent`, after any change to a thread. */
  plan(): void {
    const { time } = this;
    let ready = 0;
    let fewestSlots = Infinity;
    let nextWake = Infinity;
    for (const { readyAt, slotsLeft } of this.threads) {
      if (readyAt > time) {
        if (readyAt < nextWake) nextWake = readyAt;
      } else {
        ready++;
        if (slotsLeft < fewestSlots) fewestSlots = slotsLeft;
      }
    }
    this.readyThreads = ready;
    const { roundCycles } = this;
    this.nextEvent = time + roundCycles * Math.min(fewestSlots, Math.ceil((nextWake - time) / roundCycles));
  }

  /** Runs the rounds up to `nextEvent`. */
  advance(): void {
    const { time, readyThreads, roundCycles, causes } = this;
    const rounds = (this.nextEvent - time) / roundCycles;
    for (const thread of this.threads) if (thread.readyAt <= time) thread.slotsLeft -= rounds;
    this.time = this.nextEvent;
    causes.issue += rounds * readyThreads;

    const emptySlots = roundCycles - readyThreads;
    if (emptySlots === 0) return;
    const roundsBefore = (end: number): number => Math.min(rounds, Math.max(0, Math.ceil((end - time) / roundCycles)));
    const onBus = roundsBefore(this.busUntil);
    const onMemory = roundsBefore(this.latencyUntil);
    const onAnything = this.parkedThreads > 0 ? rounds : Math.max(onMemory, roundsBefore(this.sequencerUntil));
    causes.bus += emptySlots * onBus;
    causes.latency += emptySlots * (onMemory - onBus);
    causes.sequencer += emptySlots * (onAnything - onMemory);
    causes.pipeline += emptySlots * (rounds - onAnything);
  }

  /** An idle core can start a round in any cycle. */
  private get roundCycles(): number {
    return this.readyThreads === 0 ? 1 : Math.max(this.readyThreads, this.machine.pipelineDepth);
  }
}
