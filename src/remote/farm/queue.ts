// What a farm keeps in NATS JetStream: a work queue of jobs, a queue of results, and a store for the files of both.

import { unescape } from 'node:querystring';
import {
  AckPolicy,
  type Consumer,
  type JetStreamClient,
  jetstreamManager,
  type JetStreamManager,
  RetentionPolicy,
} from '@nats-io/jetstream';
import { type ObjectStore, Objm } from '@nats-io/obj';
import { connect, type ConnectionOptions, nanos, type NatsConnection } from '@nats-io/transport-node';

export const JOBS = 'queenvg-jobs';
export const RESULTS = 'queenvg-results';
const FILES = 'queenvg-files';
const WORKERS = 'workers';

/** A job whose worker has been silent for this long goes to another. */
export const LEASE_MS = 5000;
/** How long a pull waits for a message. The client takes nothing shorter. */
export const POLL_MS = 1000;
/** Whatever a submitter that was killed leaves behind lasts this long. */
export const LIFETIME_MS = 24 * 60 * 60 * 1000;

export interface PictureOptions {
  readonly width?: number;
  readonly height?: number;
  readonly background?: string;
  readonly lenient?: boolean;
}

export interface Job {
  readonly batch: string;
  readonly index: number;
  readonly fileName: string;
  readonly options: PictureOptions;
}

/** `picture` names a file in the store. A job that was given out twice can have two results. */
export type Outcome = { readonly picture: string; readonly warnings: readonly string[] } | { readonly error: string };
export type Result = Outcome & { readonly index: number };

export const subjectOf = (stream: string, batch: string): string => `${stream}.${batch}`;
export const sourceOf = ({ batch, index }: Pick<Job, 'batch' | 'index'>): string => `${batch}/${index}.svg`;

export interface Queue {
  readonly connection: NatsConnection;
  readonly manager: JetStreamManager;
  readonly stream: JetStreamClient;
  readonly files: ObjectStore;
  /** The one consumer that all workers share. */
  readonly jobs: Consumer;
}

/** Makes whatever is missing, so workers and submitters can start in any order. */
export async function openQueue(url: string): Promise<Queue> {
  const options = connectionOptionsOf(url);
  const connection = await connect(options).catch((cause: unknown) => {
    throw new Error(`cannot reach NATS at ${String(options.servers)}: ${(cause as Error).message}`, { cause });
  });
  try {
    const manager = await jetstreamManager(connection);
    const stream = manager.jetstream();
    for (const name of [JOBS, RESULTS]) {
      await manager.streams.add({
        name,
        subjects: [subjectOf(name, '*')],
        retention: RetentionPolicy.Workqueue,
        max_age: nanos(LIFETIME_MS),
      });
    }
    await manager.consumers.add(JOBS, {
      durable_name: WORKERS,
      ack_policy: AckPolicy.Explicit,
      ack_wait: nanos(LEASE_MS),
    });
    const files = await new Objm(stream).create(FILES, { ttl: nanos(LIFETIME_MS) });
    return { connection, manager, stream, files, jobs: await stream.consumers.get(JOBS, WORKERS) };
  } catch (cause) {
    await connection.close();
    throw new Error(`cannot use JetStream at ${String(options.servers)}: ${(cause as Error).message}`, { cause });
  }
}

/**
 * Null if there is no such file. It asks for the chunks itself, because the store's `getBlob` leaves a consumer on the
 * server for five minutes each time, and waits for ever for a file that is deleted while it is read.
 */
export async function fetchFile({ files, manager }: Queue, name: string): Promise<Uint8Array | null> {
  const info = await files.info(name);
  if (info === null || info.deleted) return null;
  const chunks: Uint8Array[] = [];
  for (let seq = 1; chunks.length < info.chunks;) {
    const chunk = await manager.direct.getMessage(`OBJ_${FILES}`, { seq, next_by_subj: `$O.${FILES}.C.${info.nuid}` });
    if (chunk === null) return null;
    chunks.push(chunk.data);
    seq = chunk.seq + 1;
  }
  return Buffer.concat(chunks);
}

/** The client takes no credentials from a URL, as other NATS tools do. */
function connectionOptionsOf(text: string): ConnectionOptions {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url?.protocol !== 'nats:' && url?.protocol !== 'tls:')
    throw new RangeError("a NATS server's URL must start with nats:// or tls://");
  const [user, pass] = [url.username, url.password].map((part) => unescape(part));
  return {
    servers: url.host,
    ...(url.protocol === 'tls:' && { tls: {} }),
    ...(pass ? { user, pass } : user && { token: user }),
  };
}
