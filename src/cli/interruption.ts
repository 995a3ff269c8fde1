/** For commands that run until the user stops them. */

/** Ctrl-C, `kill`, and the closing of a terminal. */
export const FATAL_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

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
