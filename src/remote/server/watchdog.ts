// A thread that ends its session's process when that passes a limit or loses its server, even in the middle of a call.

import { writeSync } from 'node:fs';
import { workerData } from 'node:worker_threads';
import { type Limits, MIB } from './limits.js';

export interface WatchdogTask {
  readonly limits: Limits;
  /** A number for the message in hand, or 0 while there is none. */
  readonly activity: Int32Array;
  /** The memory that is held for viewers, which is not the client's doing. */
  readonly excusedMiB: Int32Array;
}

const NAP_MS = 50;
const STANDARD_ERROR = 2;

const { limits, activity, excusedMiB } = workerData as WatchdogTask;
const server = process.ppid;
let watched = 0;
/** Naps are counted, not timed, so that a host that was suspended does not wake to a false alarm. */
let naps = 0;

function stop(reason: string): void {
  writeSync(STANDARD_ERROR, `\nlimit: ${reason}\n`);
  process.kill(process.pid, 'SIGKILL');
}

setInterval(() => {
  if (process.ppid !== server) process.kill(process.pid, 'SIGKILL');
  const current = Atomics.load(activity, 0);
  naps = current !== 0 && current === watched ? naps + 1 : 0;
  watched = current;
  if (naps * NAP_MS > 1000 * limits.workSeconds) stop(`a message took more than the limit of ${limits.workSeconds} s`);
  if (process.memoryUsage.rss() > (limits.memoryMiB + Atomics.load(excusedMiB, 0)) * MIB)
    stop(`the client needs more than the limit of ${limits.memoryMiB} MiB of memory`);
}, NAP_MS);
