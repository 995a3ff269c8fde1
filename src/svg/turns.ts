// Pictures that are asked for together start one turn of the event loop apart. Otherwise all would be parsed before any
// was drawn, and drawn before any was written: memory would hold them all.
import { setImmediate } from 'node:timers/promises';

let unfinished = 0;
let lastTurn = Promise.resolve();

/** One that waits for a file or a font does not hold up the others. */
export async function inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
  try {
    if (unfinished++ > 0) await (lastTurn = lastTurn.then(() => setImmediate()));
    return await work();
  } finally {
    unfinished--;
  }
}
