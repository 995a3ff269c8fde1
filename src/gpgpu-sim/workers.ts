// Node's threads: how many the host has, and pools of piscina workers, such as those that carry cores.
import { createRequire } from 'node:module';
import { availableParallelism } from 'node:os';
import type { Piscina } from 'piscina';
import type { WorkerTask } from './worker.js';

export const HOST_PARALLELISM = availableParallelism();

/** Roughly what a new thread spends on loading and compiling before it draws whole files at speed. */
export const WARM_UP_MS = 500;
/** Meanwhile its compiler fills a second core, so where there is none to spare it slows this thread too. */
export const LEAST_WORK_TO_SHARE_MS = (HOST_PARALLELISM < 4 ? 5 : 2) * WARM_UP_MS;

const CORE_WORKER = 'queenvg/worker';

type PoolOptions = ConstructorParameters<typeof Piscina>[0];

const found = new Map<string, string | undefined>();
const ignore = (): void => undefined;

/** Undefined if it cannot be started. Looking takes a short process 2 ms, so ask only when workers are wanted. */
function findWorker(specifier: string): string | undefined {
  if (!found.has(specifier)) found.set(specifier, resolveWorker(specifier));
  return found.get(specifier);
}

function resolveWorker(specifier: string): string | undefined {
  // Node's permission model forbids threads unless the program was started with `--allow-worker`.
  if ('permission' in process && !process.permission.has('worker')) return undefined;
  try {
    return createRequire(import.meta.url).resolve(specifier);
  } catch {
    // A program that is bundled, and shipped without this package, has no worker to find.
    return undefined;
  }
}

export function canStartWorkers(): boolean {
  return findWorker(CORE_WORKER) !== undefined;
}

/** A worker's failure shows only in its tasks. */
export function openPool(specifier: string, threads: number, options?: PoolOptions): Piscina {
  const filename = findWorker(specifier);
  if (filename === undefined) throw new Error(`'${specifier}' is missing, or threads are not allowed`);
  // Loading piscina takes longer than a small picture does, so it waits until now.
  const piscina = createRequire(filename)('piscina') as { Piscina: typeof Piscina };
  const pool = new piscina.Piscina({
    filename,
    // Only workers that exist from the start get a task from a caller that never yields.
    minThreads: threads,
    maxThreads: threads,
    // Workers would inherit the flags on the host program's command line, and run whatever those preload.
    execArgv: [],
    // Otherwise piscina pauses a worker's event loop when its task returns, which is where a core's work starts.
    atomics: 'disabled',
    recordTiming: false,
    ...options,
  });
  return pool.on('error', ignore);
}

export function closePool(pool: Piscina): void {
  pool.destroy().catch(ignore);
}

/** Starts a worker for each task, without yielding. Returns a function that stops them. */
export function startWorkers(tasks: readonly WorkerTask[]): () => void {
  const pool = openPool(CORE_WORKER, tasks.length);
  // Failures reach the caller through the queue, where a blocked thread can see them.
  for (const task of tasks) pool.run(task).catch(ignore);
  return () => closePool(pool);
}
