/** A batch's worker: takes jobs from the shared counter until none is left, and posts each outcome. */
import type { MessagePort } from 'node:worker_threads';
import type { FrameFlags } from '../frame.js';
import { isStreamed, type Outcome, runJob } from './job.js';
import type { Job } from './plan.js';

export interface Shift {
  readonly jobs: readonly Job[];
  readonly flags: FrameFlags;
  /** One shared word: the first job that no thread has taken. */
  readonly next: Int32Array;
  readonly port: MessagePort;
}

export interface Report {
  readonly index: number;
  /** Left out for a poster, which streams to its file and so is for the main thread. */
  readonly outcome?: Outcome;
}

export default async function work({ jobs, flags, next, port }: Shift): Promise<void> {
  for (let index; (index = Atomics.add(next, 0, 1)) < jobs.length;) {
    const outcome = await runJob(jobs[index], flags);
    port.postMessage((isStreamed(outcome) ? { index } : { index, outcome }) satisfies Report);
  }
  port.close();
}
