// Stands in for workers.ts in a browser, whose main thread may not block: the caller carries every core.

export const HOST_PARALLELISM = 1;

export function canStartWorkers(): boolean {
  return false;
}

export function startWorkers(): never {
  throw new Error('A browser has one host thread');
}
