// A farm's submitter: puts a batch on the queue, and gathers exactly one result for each of its files.

import { randomUUID } from 'node:crypto';
import { AckPolicy, type Consumer } from '@nats-io/jetstream';
import { nanos } from '@nats-io/transport-node';
import {
  fetchFile,
  type Job,
  JOBS,
  LEASE_MS,
  LIFETIME_MS,
  type PictureOptions,
  POLL_MS,
  type Queue,
  type Result,
  RESULTS,
  sourceOf,
  subjectOf,
} from './queue.js';

/** The store holds at most this many of a batch's files at once. */
const MOST_OUTSTANDING = 256;
const POLLS_BEFORE_STALL = 10;
/** A request times out while NATS is restarting or swamped. Every step can be made again. */
const MOST_FAILURES_IN_A_ROW = 4;

export interface BatchFile {
  readonly name: string;
  read(): Uint8Array;
  write(png: Uint8Array, warnings: readonly string[]): Promise<void>;
}

export interface BatchOptions {
  readonly picture: PictureOptions;
  /** Once it is aborted, what is left of the batch is withdrawn. */
  readonly signal: AbortSignal;
  /** Is told once of each file, with the reason if it could not be read, drawn or written. */
  onDone(file: BatchFile, error?: string): void;
  /** Is told when no result has come for a while. */
  onStall(): void;
}

class Batch {
  private readonly id = randomUUID();
  private readonly outstanding = new Set<number>();
  private submitted = 0;
  private quietPolls = 0;

  constructor(
    private readonly queue: Queue,
    private readonly files: readonly BatchFile[],
    private readonly options: BatchOptions,
  ) {}

  async run(): Promise<void> {
    const { queue, id, outstanding, files, options } = this;
    await queue.manager.consumers.add(RESULTS, {
      durable_name: id,
      filter_subject: subjectOf(RESULTS, id),
      ack_policy: AckPolicy.Explicit,
      ack_wait: nanos(LEASE_MS),
      inactive_threshold: nanos(LIFETIME_MS),
    });
    const results = await queue.stream.consumers.get(RESULTS, id);
    for (let failures = 0; !options.signal.aborted && (this.submitted < files.length || outstanding.size > 0);) {
      try {
        await this.step(results);
        failures = 0;
      } catch (error) {
        if (queue.connection.isClosed() || ++failures === MOST_FAILURES_IN_A_ROW) throw error;
      }
      if (this.quietPolls * POLL_MS > LIFETIME_MS) throw new Error('its jobs expired before a worker took them');
    }
    await this.withdraw(results);
  }

  private async step(results: Consumer): Promise<void> {
    if (this.submitted < this.files.length && this.outstanding.size < MOST_OUTSTANDING) {
      await this.submit(this.submitted);
      this.submitted++;
    } else if (await this.gatherOne(results)) {
      this.quietPolls = 0;
    } else if (++this.quietPolls === POLLS_BEFORE_STALL) {
      this.options.onStall();
    }
  }

  private async submit(index: number): Promise<void> {
    const { queue, options } = this;
    const file = this.files[index];
    let source: Uint8Array;
    try {
      source = file.read();
    } catch (error) {
      options.onDone(file, (error as Error).message);
      return;
    }
    const job: Job = { batch: this.id, index, fileName: file.name, options: options.picture };
    await queue.files.putBlob({ name: sourceOf(job) }, source);
    this.outstanding.add(index);
    await queue.stream.publish(subjectOf(JOBS, this.id), JSON.stringify(job));
  }

  private async gatherOne(results: Consumer): Promise<boolean> {
    const { files: store } = this.queue;
    const message = await results.next({ expires: POLL_MS });
    if (message === null) return false;
    const result = message.json<Result>();
    if (this.outstanding.has(result.index)) {
      const file = this.files[result.index];
      this.options.onDone(
        file,
        'error' in result ? result.error : await this.save(file, result.picture, result.warnings),
      );
      this.outstanding.delete(result.index);
      await store.delete(sourceOf({ batch: this.id, index: result.index }));
    }
    if ('picture' in result) await store.delete(result.picture);
    message.ack();
    return true;
  }

  /** Returns what went wrong, if anything did. */
  private async save(file: BatchFile, picture: string, warnings: readonly string[]): Promise<string | undefined> {
    const png = await fetchFile(this.queue, picture);
    if (png === null) return `${file.name}: its picture has gone from the NATS server`;
    return file.write(png, warnings).then(
      () => undefined,
      (error: unknown) => (error as Error).message,
    );
  }

  /** Pictures that are made but not gathered go too. A worker stores none once its source has gone. */
  private async withdraw(results: Consumer): Promise<void> {
    const { id: batch, outstanding } = this;
    const { manager, files } = this.queue;
    await manager.streams.purge(JOBS, { filter: subjectOf(JOBS, batch) });
    await Promise.all([...outstanding].map((index) => files.delete(sourceOf({ batch, index }))));
    outstanding.clear();
    while ((await results.info()).num_pending > 0) await this.gatherOne(results);
    await manager.consumers.delete(RESULTS, batch);
  }
}

export async function submitBatch(queue: Queue, files: readonly BatchFile[], options: BatchOptions): Promise<void> {
  try {
    await new Batch(queue, files, options).run();
  } catch (cause) {
    throw new Error(`the batch stopped, because NATS failed: ${(cause as Error).message}`, { cause });
  }
}
