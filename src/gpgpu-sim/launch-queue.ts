// The queue that all host threads share. Every work item has a ticket, numbered across launches, and the scratch
// counter is the next ticket to take. Tickets wrap at 32 bits, so they are only ever compared by difference.
import { type HostThread, Launch } from './host-thread.js';
import { MAX_CORES } from './machine.js';

// Words that different threads write stand on different cache lines.
const SCRATCH_COUNTER = 0;
const COMPLETED = 16;
const PUBLISHED = 32;
/** Changes whenever a sleeping thread may have something to do. */
const SIGNAL = 48;
const SLEEPERS = 49;
const CLOSED = 50;
const THREAD_STATES = 64;
const SLOTS = THREAD_STATES + 16 * MAX_CORES;

const enum Slot {
  FirstTicket,
  EndTicket,
  /** How many items must be complete before one of this launch starts. */
  After,
  Id,
  Kernel,
  Args,
  Status,
  Cores,
  HostThreads,
  Words = 16,
}
const SLOT_COUNT = 256;

/** A wake-up takes some microseconds, so a thread first looks this often for work that is about to come. */
const SPINS = 4000;

export const ThreadState = { Absent: 0, Idle: 1, Busy: 2, Dead: 3 } as const;
type ThreadState = (typeof ThreadState)[keyof typeof ThreadState];

/** The number of tickets that must be complete for some work to be done. */
export type Fence = number;

const precedes = (a: number, b: number): boolean => ((a - b) | 0) < 0;

export class LaunchQueue {
  private readonly words: Int32Array;
  private readonly current = new Launch();
  private searchFrom = 0;
  // Only the publishing thread uses these.
  private nextSlot = 0;
  private overlapsAfter: Fence | undefined;

  constructor(readonly buffer = new SharedArrayBuffer(4 * (SLOTS + SLOT_COUNT * Slot.Words))) {
    this.words = new Int32Array(buffer);
  }

  /** The fence that must be reached before `publish` can reuse its next slot. */
  get roomFence(): Fence {
    return this.words[SLOTS + this.nextSlot * Slot.Words + Slot.EndTicket];
  }

  /** Whether every item before the fence has at least been taken, so that its launch's slot is no longer read. */
  taken(fence: Fence): boolean {
    return !precedes(Atomics.load(this.words, SCRATCH_COUNTER), fence);
  }

  /** A launch waits for all before it, unless it and they are `overlapping`. A fence is exact only where none follow. */
  publish(launch: Launch, items: number, overlapping: boolean): Fence {
    const { words } = this;
    const slot = SLOTS + this.nextSlot * Slot.Words;
    const first = words[PUBLISHED];
    const end = (first + items) | 0;
    this.nextSlot = (this.nextSlot + 1) % SLOT_COUNT;
    this.overlapsAfter = overlapping ? (this.overlapsAfter ?? first) : undefined;
    // Written in this order and read in the other, a half-written slot holds no ticket.
    Atomics.store(words, slot + Slot.FirstTicket, first);
    Atomics.store(words, slot + Slot.EndTicket, end);
    words[slot + Slot.After] = this.overlapsAfter ?? first;
    words[slot + Slot.Id] = launch.id;
    words[slot + Slot.Kernel] = launch.kernel;
    words[slot + Slot.Args] = launch.args;
    words[slot + Slot.Status] = launch.status;
    words[slot + Slot.Cores] = launch.cores;
    words[slot + Slot.HostThreads] = launch.hostThreads;
    Atomics.store(words, PUBLISHED, end);
    this.signal();
    return end;
  }

  /** Makes the next launch wait for all before it, so that the last fence is exact. */
  endOverlap(): void {
    this.overlapsAfter = undefined;
  }

  get completed(): number {
    return Atomics.load(this.words, COMPLETED);
  }

  reached(fence: Fence): boolean {
    return !precedes(this.completed, fence);
  }

  /** Takes the next work item and runs it. False if none is ready for this thread. */
  runNext(thread: HostThread): boolean {
    const { words, current } = this;
    for (;;) {
      const ticket = Atomics.load(words, SCRATCH_COUNTER);
      if (ticket === Atomics.load(words, PUBLISHED)) return false;
      const slot = this.slotHolding(ticket);
      const first = words[slot + Slot.FirstTicket];
      const end = words[slot + Slot.EndTicket];
      this.read(slot, current);
      const ready = thread.index < current.hostThreads && this.reached(words[slot + Slot.After]);
      // What was read is valid only if the ticket is still untaken.
      if (Atomics.compareExchange(words, SCRATCH_COUNTER, ticket, ready ? ticket + 1 : ticket) !== ticket) continue;
      if (!ready) return false;

      this.setState(thread.index, ThreadState.Busy);
      if (!this.closed) thread.run(current, (ticket - first) | 0);
      this.setState(thread.index, ThreadState.Idle);
      if (!precedes(Atomics.add(words, COMPLETED, 1) + 1, end)) this.signal();
      return true;
    }
  }

  /** Read this before looking for work, and pass it to `sleep`. */
  get epoch(): number {
    return Atomics.load(this.words, SIGNAL);
  }

  /** Returns when something has changed since `epoch`, or false if the time ran out first. */
  sleep(epoch: number, timeoutMs: number): boolean {
    const { words } = this;
    for (let spin = 0; spin < SPINS; spin++) if (Atomics.load(words, SIGNAL) !== epoch) return true;
    Atomics.add(words, SLEEPERS, 1);
    const outcome = Atomics.wait(words, SIGNAL, epoch, timeoutMs);
    Atomics.sub(words, SLEEPERS, 1);
    return outcome !== 'timed-out';
  }

  signal(): void {
    Atomics.add(this.words, SIGNAL, 1);
    if (Atomics.load(this.words, SLEEPERS) > 0) Atomics.notify(this.words, SIGNAL);
  }

  stateOf(thread: number): ThreadState {
    return Atomics.load(this.words, THREAD_STATES + 16 * thread) as ThreadState;
  }

  setState(thread: number, state: ThreadState): void {
    Atomics.store(this.words, THREAD_STATES + 16 * thread, state);
  }

  /** Once closed, a queue starts no more items. */
  get closed(): boolean {
    return Atomics.load(this.words, CLOSED) !== 0;
  }

  close(): void {
    Atomics.store(this.words, CLOSED, 1);
    this.signal();
  }

  /** If another thread has taken the ticket meanwhile, the result may be any slot. */
  private slotHolding(ticket: number): number {
    const { words } = this;
    for (let tries = 0; tries < SLOT_COUNT; tries++) {
      const slot = SLOTS + this.searchFrom * Slot.Words;
      const endsLater = precedes(ticket, Atomics.load(words, slot + Slot.EndTicket));
      if (endsLater && !precedes(ticket, Atomics.load(words, slot + Slot.FirstTicket))) return slot;
      this.searchFrom = (this.searchFrom + 1) % SLOT_COUNT;
    }
    return SLOTS;
  }

  private read(slot: number, launch: Launch): void {
    const { words } = this;
    launch.id = words[slot + Slot.Id];
    launch.kernel = words[slot + Slot.Kernel];
    launch.args = words[slot + Slot.Args] >>> 0;
    launch.status = words[slot + Slot.Status] >>> 0;
    launch.cores = words[slot + Slot.Cores];
    launch.hostThreads = words[slot + Slot.HostThreads];
  }
}
