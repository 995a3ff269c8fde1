// A farm's worker: takes one job at a time, and gives it up only when its result is safely stored.

import { setTimeout as sleep } from 'node:timers/promises';
import type { JsMsg } from '@nats-io/jetstream';
import { Piscina } from 'piscina';
import {
  fetchFile,
  type Job,
  LEASE_MS,
  type Outcome,
  POLL_MS,
  type Queue,
  type Result,
  RESULTS,
  sourceOf,
  subjectOf,
} from './queue.js';
import type { Rendered, RenderTask } from './render-thread.js';

/** The built file, whether this one runs from `src` or from `dist`. */
const THREAD_URL = new URL('../../../dist/remote/farm/render-thread.js', import.meta.url);

/** A file that keeps killing its worker must not go through them all. */
const MOST_ATTEMPTS = 5;

export interface WorkerOptions {
  readonly hostThreads?: number;
  /** A file that takes longer than this to draw fails. */
  readonly mostSeconds: number;
  /** Once it is aborted, the job in hand is the last. */
  readonly signal: AbortSignal;
  /** Is told of each file as it is taken up. */
  onJob(fileName: string): void;
  /** Is told of trouble that the worker outlives. */
  onTrouble(message: string): void;
}

class FarmWorker {
  private readonly thread = new Piscina<RenderTask, Rendered>({
    filename: THREAD_URL.href,
    minThreads: 1,
    maxThreads: 1,
  });

  constructor(
    private readonly queue: Queue,
    private readonly options: WorkerOptions,
  ) {
    this.thread.on('error', (error: Error) => options.onTrouble(error.message));
  }

  async run(): Promise<void> {
    const { queue, options } = this;
    try {
      while (!options.signal.aborted) {
        try {
          const message = await queue.jobs.next({ expires: POLL_MS });
          if (message) await this.serve(message);
        } catch (cause) {
          if (queue.connection.isClosed()) throw new Error('the connection to NATS was lost', { cause });
          // The job's lease runs out, and it is given out again.
          options.onTrouble((cause as Error).message);
          await sleep(POLL_MS);
        }
      }
    } finally {
      await this.thread.destroy();
    }
  }

  private async serve(message: JsMsg): Promise<void> {
    const renewal = setInterval(() => message.working(), LEASE_MS / 5);
    try {
      const job = message.json<Job>();
      const outcome = await this.outcomeOf(job, message.info.deliveryCount);
      if (outcome) {
        const result: Result = { ...outcome, index: job.index };
        await this.queue.stream.publish(subjectOf(RESULTS, job.batch), JSON.stringify(result));
      }
      await message.ackAck();
    } finally {
      clearInterval(renewal);
    }
  }

  /** A job has none if its source has gone: it has been gathered already, or withdrawn. */
  private async outcomeOf(job: Job, attempt: number): Promise<Outcome | undefined> {
    const { files } = this.queue;
    if (attempt > MOST_ATTEMPTS) return { error: `${job.fileName}: ${MOST_ATTEMPTS} workers failed to finish it` };
    const source = await fetchFile(this.queue, sourceOf(job));
    if (source === null) return undefined;
    this.options.onJob(job.fileName);
    const rendered = await this.draw(job, source);
    if ((await files.info(sourceOf(job)))?.deleted !== false) return undefined;
    if ('error' in rendered) return rendered;
    const picture = `${job.batch}/${job.index}.${attempt}.png`;
    await files.putBlob({ name: picture }, rendered.png);
    return { picture, warnings: rendered.warnings };
  }

  /** When a task is aborted, the pool ends its thread and starts another. */
  private async draw({ fileName, options }: Job, source: Uint8Array): Promise<Rendered | { error: string }> {
    const { hostThreads, mostSeconds } = this.options;
    const signal = AbortSignal.timeout(1000 * mostSeconds);
    try {
      return await this.thread.run({ fileName, options, source, hostThreads }, { signal });
    } catch (error) {
      const tooLong = `${fileName}: drawing it took more than the worker's limit of ${mostSeconds} s`;
      return { error: signal.aborted ? tooLong : (error as Error).message };
    }
  }
}

export function work(queue: Queue, options: WorkerOptions): Promise<void> {
  return new FarmWorker(queue, options).run();
}
