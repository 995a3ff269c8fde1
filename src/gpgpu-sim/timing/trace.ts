/** What a thread does after a stretch of instructions. */
export const enum Operation {
  /** Blocks until the data has crossed the bus and the memory's latency has passed. */
  Load,
  /** Blocks until the data has crossed the bus. */
  Store,
  /** A load that blocks only at the next `Wait`. */
  Prefetch,
  Wait,
  // The transfer sequencer's.
  Transfer,
  AwaitHalf,
  EndTurn,
  /** The work item is done. */
  End,
}

/** One work item as the timing model sees it: steps of some issue slots, and then an operation. */
export class Trace {
  readonly slots: number[] = [];
  readonly operations: Operation[] = [];
  /** How long each operation holds the bus. */
  readonly busCycles: number[] = [];
  /** For the sequencer: the address of a half of a local frame buffer, and how long it takes to merge. */
  readonly halves: number[] = [];
  readonly mergeCycles: number[] = [];
  length = 0;
  /** Of all the slots, those that divides and the GMB take beyond an instruction's one. */
  divideSlots = 0;
  gmbSlots = 0;

  clear(): void {
    this.length = this.divideSlots = this.gmbSlots = 0;
  }

  add(slots: number, operation: Operation, busCycles: number, half: number, mergeCycles: number): void {
    const step = this.length++;
    this.slots[step] = slots;
    this.operations[step] = operation;
    this.busCycles[step] = busCycles;
    this.halves[step] = half;
    this.mergeCycles[step] = mergeCycles;
  }
}
