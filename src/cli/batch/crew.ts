/** Shares a batch between this thread and piscina workers, a file at a time. Unasked, workers start only if they pay. */
import { once } from 'node:events';
import { HOST_PARALLELISM, LEAST_WORK_TO_SHARE_MS, WARM_UP_MS } from '../../gpgpu-sim/workers.js';
import type { FrameFlags } from '../frame.js';
import { isStreamed, type Outcome, runJob } from './job.js';
import { Outbox } from './outbox.js';
import type { Job } from './plan.js';
import { tuneCompilers } from './tiering.js';
import type { Report, Shift } from './worker.js';

interface Crew {
  /** Settles once every worker has run out of jobs, or has died. */
  readonly finished: Promise<unknown>;
  dismiss(): Promise<void>;
}

/** `deliver` is called once for each job, in any order. Returns how many threads were set to work. */
export async function runJobs(
  jobs: readonly Job[],
  flags: FrameFlags,
  deliver: (job: Job, outcome: Outcome) => Promise<void>,
): Promise<number> {
  const next = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  const unreported = new Set(jobs.keys());
  let onAllReported = (): void => undefined;
  const allReported = new Promise<void>((resolve) => (onAllReported = resolve));
  const outbox = new Outbox();
  const report = ({ index, outcome }: Report): void => {
    const write = async (): Promise<void> => deliver(jobs[index], outcome ?? (await runJob(jobs[index], flags)));
    if (outcome === undefined || isStreamed(outcome)) outbox.addAlone(write);
    else outbox.add(write);
    unreported.delete(index);
    if (unreported.size === 0) onAllReported();
  };

  // With a file on every host thread, none has a thread to spare for its tiles.
  const shared = { ...flags, hostThreads: 1 };
  const tune = (): void => tuneCompilers(jobs.length, flags.hostThreads);
  const start = process.uptime();
  let crew: Crew | undefined;
  let workers = 0;
  for (let index; (index = Atomics.add(next, 0, 1)) < jobs.length;) {
    report({ index, outcome: await runJob(jobs[index], crew ? shared : flags, index === 0 ? tune : undefined) });
    await outbox.written;
    if (crew) continue;
    const left = jobs.length - index - 1;
    const msPerJob = (1000 * (process.uptime() - start) - WARM_UP_MS / 2) / (index + 1);
    const wanted = Math.min(flags.hostThreads ?? HOST_PARALLELISM, left) - 1;
    if (wanted > 0 && (flags.hostThreads !== undefined || msPerJob * left > LEAST_WORK_TO_SHARE_MS)) {
      crew = await hire((workers = wanted), { jobs, flags: shared, next }, report);
    }
  }

  outbox.send();
  if (crew) await Promise.race([allReported, crew.finished]);
  for (const index of unreported) {
    report({ index, outcome: { error: `${jobs[index].input}: the thread that was drawing it died` } });
  }
  outbox.send();
  await Promise.all([outbox.written, crew?.dismiss()]);
  return 1 + workers;
}

async function hire(count: number, shift: Omit<Shift, 'port'>, report: (report: Report) => void): Promise<Crew> {
  const [{ Piscina }, { MessageChannel }] = await Promise.all([import('piscina'), import('node:worker_threads')]);
  const filename = new URL('worker.js', import.meta.url).href;
  const pool = new Piscina({ filename, minThreads: count, maxThreads: count, recordTiming: false });
  // A worker's death costs its one job, which is reported as such.
  const ignore = (): void => undefined;
  pool.on('error', ignore);
  const shifts = Array.from({ length: count }, () => {
    const { port1, port2: port } = new MessageChannel();
    pool.run({ ...shift, port }, { transferList: [port] }).catch(ignore);
    return once(port1.on('message', report), 'close');
  });
  return { finished: Promise.all(shifts), dismiss: () => pool.destroy() };
}
