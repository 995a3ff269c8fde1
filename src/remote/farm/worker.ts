// A farm's worker: takes one job at a time, and gives it up only when its result is safely stored.

import type { JsMsg } from '@nats-io/jetstream';
import { Piscina } from 'piscina';
import { type Job, LEASE_MS, type Outcome, type Queue, type Result, RESULTS, sourceOf, subjectOf } from './queue.js';
import type { Rendered, RenderTask } from './render-thread.js';

/** The built file, whether this one runs from `src` or from `dist`. */
const THREAD_URL = new URL('../../../dist/remote/farm/render-thread.js', import.meta.url);

/** A file that keeps killing its worker must not go through them all. */
const MOST_ATTEMPTS = 5;
const POLL_MS = 1000;

export interface WorkerOptions {
  readonly hostThreads?: number;
  /** Once it is aborted, the job in hand is the last. */
  readonly signal: AbortSignal;
  /** Is told of each file as it is taken up. */
  onJob(fileName: string): void;
  /** Is told of trouble that the worker outlives. */
  onTrouble(message: string): void;
}

export async function work(queue: Queue, options: WorkerOptions): Promise<void> {
  const thread = new Piscina<RenderTask, Rendered>({ filename: THREAD_URL.href, minThreads: 1, maxThreads: 1 });
  try {
    while (!options.signal.aborted) {
      try {
        const message = await queue.jobs.next({ expires: POLL_MS });
        if (message) await serve(queue, message, thread, options);
      } catch (cause) {
        if (queue.connection.isClosed()) throw new Error('the connection to NATS was lost', { cause });
        // The job's lease runs out, and it is given out again.
        options.onTrouble((cause as Error).message);
      }
    }
  } finally {
    await thread.destroy();
  }
}

async function serve(
  { files, stream }: Queue,
  message: JsMsg,
  thread: Piscina<RenderTask, Rendered>,
  options: WorkerOptions,
): Promise<void> {
  const renewal = setInterval(() => message.working(), LEASE_MS / 5);
  try {
    const job = message.json<Job>();
    const attempt = message.info.deliveryCount;
    // Without its source, the job has been gathered already or withdrawn.
    const source = await files.getBlob(sourceOf(job));
    if (source) {
      options.onJob(job.fileName);
      const rendered =
        attempt > MOST_ATTEMPTS
          ? new Error(`${job.fileName}: ${MOST_ATTEMPTS} workers were lost while they drew it`)
          : await thread
              .run({ ...job, source, hostThreads: options.hostThreads })
              .catch((error: unknown) => error as Error);
      const picture = `${job.batch}/${job.index}.${attempt}.png`;
      if ('png' in rendered) await files.putBlob({ name: picture }, rendered.png);
      const outcome: Outcome =
        'png' in rendered ? { picture, warnings: rendered.warnings } : { error: rendered.message };
      await stream.publish(
        subjectOf(RESULTS, job.batch),
        JSON.stringify({ ...outcome, index: job.index } satisfies Result),
      );
    }
    await message.ackAck();
  } finally {
    clearInterval(renewal);
  }
}
