// What every kind of object has: a handle, and a count of its holders.

import type { ParameterAccess } from '../parameters/parameters.js';

/** The most destroyed objects of one kind that a share group keeps for reuse. */
export const MOST_SPARES = 256;

/** What a handle names. It outlives its handle while a context or another object still uses it. */
export abstract class SharedObject {
  handle = 0;
  /** The handle counts as one. */
  protected holders = 1;

  /** Undefined for a kind of object that has none. */
  abstract readonly parameters: ParameterAccess | undefined;

  retain(): void {
    this.holders++;
  }

  release(): void {
    if (--this.holders === 0) this.dispose();
  }

  /** Nothing uses the object any more. */
  protected abstract dispose(): void;
}
