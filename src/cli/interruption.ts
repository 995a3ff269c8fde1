/** How commands meet the signals that stop them. */
import { setImmediate } from 'node:timers/promises';

/** Ctrl-C, `kill`, and the closing of a terminal. */
export const FATAL_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Node tells listeners of a signal between two turns of the event loop, and forgets it if they have gone by then. */
export async function letSignalsIn(): Promise<void> {
  await setImmediate();
  await setImmediate();
}

/** Resolves on the first of those signals. A second ends the process at once, as usual. */
export function interruption(): Promise<void> {
  return new Promise((resolve) => {
    const stop = (): void => {
      for (const signal of FATAL_SIGNALS) process.off(signal, stop);
      resolve();
    };
    for (const signal of FATAL_SIGNALS) process.on(signal, stop);
  });
}

/** For short work that tidies up after itself. One of those signals ends the process only once the work has ended. */
export async function uninterrupted<Result>(work: () => Promise<Result>): Promise<Result> {
  const received: NodeJS.Signals[] = [];
  const note = (signal: NodeJS.Signals): number => received.push(signal);
  for (const signal of FATAL_SIGNALS) process.on(signal, note);
  try {
    return await work();
  } finally {
    await letSignalsIn();
    for (const signal of FATAL_SIGNALS) process.off(signal, note);
    if (received.length > 0) process.kill(process.pid, received[0]);
  }
}
