// Node's side of the core pool: how many threads the host has, and piscina workers to carry cores.
import { createRequire } from 'node:module';
import { availableParallelism } from 'node:os';
import type { Piscina } from 'piscina';
import type { WorkerTask } from './worker.js';

/** A program that is bundled, and shipped without this package, has no worker to find. */
function findWorker(): string | undefined {
  try {
    return createRequire(import.meta.url).resolve('queenvg/worker');
  } catch {
    return undefined;
  }
}

let found: { readonly filename: string | undefined } | undefined;

/** Looking for the worker takes a short process 2 ms, so ask only when workers are wanted. */
export function canStartWorkers(): boolean {
  // Node's permission model forbids threads unless the program was started with `--allow-worker`.
  const forbidden = (): boolean => 'permission' in process && !process.permission.has('worker');
  return (found ??= { filename: forbidden() ? undefined : findWorker() }).filename !== undefined;
}

export const HOST_PARALLELISM = availableParallelism();

/** Starts a worker for each task, without yielding. Returns a function that stops them. */
export function startWorkers(tasks: readonly WorkerTask[]): () => void {
  const filename = canStartWorkers() ? found?.filename : undefined;
  if (filename === undefined) throw new Error('The package has no worker to start');
  // Loading piscina takes longer than a small picture does, so it waits until now.
  const piscina = createRequire(filename)('piscina') as { Piscina: typeof Piscina };
  const pool = new piscina.Piscina({
    filename,
    // Only workers that exist from the start get a task from a caller that never yields.
    minThreads: tasks.length,
    maxThreads: tasks.length,
    // Workers would inherit the host program's flags, and run whatever it preloads.
    execArgv: [],
    // Otherwise piscina pauses a worker's event loop when its task returns, which is where the work starts.
    atomics: 'disabled',
    recordTiming: false,
  });
  // Failures reach the caller through the queue, where a blocked thread can see them.
  const ignore = (): void => undefined;
  pool.on('error', ignore);
  for (const task of tasks) pool.run(task).catch(ignore);
  return () => void pool.destroy().catch(ignore);
}
