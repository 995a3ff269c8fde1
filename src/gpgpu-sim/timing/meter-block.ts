// The words through which metered code and the tracer talk.
import { METER_BLOCK } from '../memory.js';

export const enum Meter {
  // Instructions executed since the tracer last looked, by unit.
  Scalar,
  Vector,
  Memory,
  Branch,
  /** Of those, the dual-phase pairs, the divides and square roots, and the accesses to the GMB. */
  Pairs,
  Divides,
  GmbAccesses,
  /** The running thread's share of the LMB, and how many of its bytes the kernel has used so far. */
  Lmb,
  LmbUsed,
  Words,
}

/** What a plain memory instruction does. */
export const enum Access {
  Load,
  Store,
  /** An atomic read and write. */
  Update,
}

export function meterAddress(word: Meter): number {
  return METER_BLOCK + 4 * word;
}
