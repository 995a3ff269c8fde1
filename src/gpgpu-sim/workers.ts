// Node's side of the core pool: how many threads the host has, and piscina workers to carry cores.
import { createRequire } from 'node:module';
import { availableParallelism } from 'node:os';
import type { Piscina } from 'piscina';
import type { WorkerTask } from './worker.js';

/** The built file, whether this one runs from `src` or from `dist`. */
const WORKER_URL = new URL('../../dist/gpgpu-sim/worker.js', import.meta.url);

export const HOST_PARALLELISM = availableParallelism();

/** Starts a worker for each task, without yielding. Returns a function that stops them. */
export function startWorkers(tasks: readonly WorkerTask[]): () => void {
  // Loading piscina takes longer than a small picture does, so it waits until now.
  const piscina = createRequire(import.meta.url)('piscina') as { Piscina: typeof Piscina };
  const pool = new piscina.Piscina({
    filename: WORKER_URL.href,
    // Only workers that exist from the start get a task from a caller that never yields.
    minThreads: tasks.length,
    maxThreads: tasks.length,
    atomics: 'disabled',
    recordTiming: false,
  });
  // Failures reach the caller through the queue, where a blocked thread can see them.
  const ignore = (): void => undefined;
  pool.on('error', ignore);
  for (const task of tasks) pool.run(task).catch(ignore);
  return () => void pool.destroy().catch(ignore);
}
