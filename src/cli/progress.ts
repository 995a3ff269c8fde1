/** Progress bars, on standard error and only where that is a terminal. */
import { SingleBar } from 'cli-progress';
import { isWatched } from './terminal.js';

export function startBar(task: string, total: number): SingleBar {
  // Line wrapping stays on, so that an interrupted run leaves the terminal as it was.
  const bar = new SingleBar({ format: '{task} [{bar}] {value}/{total}', clearOnComplete: true, linewrap: true });
  bar.start(total, 0, { task });
  return bar;
}

/** `work` calls `step` as it goes. The steps are counted only if there is a bar to show. */
export async function withProgress<Result>(
  task: string,
  countSteps: () => number,
  work: (step?: () => void) => Promise<Result>,
): Promise<Result> {
  if (!isWatched()) return work();
  const bar = startBar(task, countSteps());
  return work(() => bar.increment()).finally(() => bar.stop());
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
