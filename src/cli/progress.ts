/** Progress bars, on standard error and only where that is a terminal. */
import { SingleBar } from 'cli-progress';

export function startBar(task: string, total: number): SingleBar {
  // Line wrapping stays on, so that an interrupted run leaves the terminal as it was.
  const bar = new SingleBar({ format: '{task} [{bar}] {value}/{total}', clearOnComplete: true, linewrap: true });
  bar.start(total, 0, { task });
  return bar;
}

/** As `steps.map(run)`. */
export function eachWithProgress<Step, Result>(
  task: string,
  steps: readonly Step[],
  run: (step: Step) => Result,
): Result[] {
  const bar = startBar(task, steps.length);
  try {
    return steps.map((step) => {
      const result = run(step);
      bar.increment();
      return result;
    });
  } finally {
    bar.stop();
  }
}
