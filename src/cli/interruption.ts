/** For commands that run until the user stops them. */

/** Resolves on the first Ctrl-C or SIGTERM. A second ends the process at once, as usual. */
export function interruption(): Promise<void> {
  return new Promise((resolve) => {
    const stop = (): void => {
      process.off('SIGINT', stop).off('SIGTERM', stop);
      resolve();
    };
    process.on('SIGINT', stop).on('SIGTERM', stop);
  });
}
