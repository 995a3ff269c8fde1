// The caller's end of a socket that lives on a worker. Sending never waits, and receiving blocks the thread.

import { once } from 'node:events';
import { createRequire } from 'node:module';
import { setTimeout as sleep } from 'node:timers/promises';
import { MessageChannel, type MessagePort, receiveMessageOnPort, Worker } from 'node:worker_threads';
import { type Address, describeAddress } from './address.js';

/** A server could not be reached, refused the client, dropped it, or fell silent. */
export class ConnectionError extends Error {
  override name = 'ConnectionError';
}

export interface LinkOptions {
  /** PEM certificates to trust for `wss:`, in the place of Node's own list. */
  readonly ca?: string;
  /** How many seconds a server may be silent before it counts as lost. A busy one is not silent. The default is 10. */
  readonly timeout?: number;
}

export interface LinkTask {
  readonly address: Address;
  readonly ca: string | undefined;
  readonly port: MessagePort;
  /** Counts up whenever anything arrives. */
  readonly pulse: Int32Array;
}

/** Bytes for the server. Those that may linger go with the next that may not, or else within `LINGER_MS`. */
export interface Parcel {
  readonly bytes: Uint8Array;
  readonly mayLinger: boolean;
}

export const LINGER_MS = 8;

/** The body of a reply, or why there will be no more. */
export type LinkEvent = Uint8Array | string;

let worker: Worker | undefined;

function socketWorker(): Worker {
  if (worker === undefined) {
    worker = new Worker(createRequire(import.meta.url).resolve('queenvg/socket-worker'), { execArgv: [] });
    worker.unref();
  }
  return worker;
}

export class Link {
  private readonly port: MessagePort;
  private readonly pulse = new Int32Array(new SharedArrayBuffer(4));
  private readonly timeout: number;
  private loss: ConnectionError | undefined = undefined;

  constructor(
    private readonly address: Address,
    { ca, timeout = 10 }: LinkOptions,
  ) {
    if (!(timeout > 0 && timeout < 1e6)) throw new RangeError(`timeout must be a number of seconds, not ${timeout}`);
    const { port1, port2 } = new MessageChannel();
    this.port = port1;
    this.timeout = timeout;
    socketWorker().postMessage({ address, ca, port: port2, pulse: this.pulse } satisfies LinkTask, [port2]);
  }

  send(bytes: Uint8Array, mayLinger = false): void {
    if (this.loss) throw this.loss;
    this.port.postMessage({ bytes, mayLinger } satisfies Parcel);
  }

  /** The next reply, if it has come. */
  poll(): Uint8Array | undefined {
    if (this.loss) throw this.loss;
    const event = receiveMessageOnPort(this.port)?.message as LinkEvent | undefined;
    return event === undefined ? undefined : this.replyOf(event);
  }

  receive(): Uint8Array {
    for (;;) {
      const pulse = Atomics.load(this.pulse, 0);
      const reply = this.poll();
      if (reply) return reply;
      if (Atomics.wait(this.pulse, 0, pulse, 1000 * this.timeout) === 'timed-out') this.replyOf(this.silence);
    }
  }

  /** `receive`, without blocking the thread. */
  async receiveLater(): Promise<Uint8Array> {
    const arrival = once(this.port, 'message') as Promise<[LinkEvent]>;
    for (;;) {
      const pulse = Atomics.load(this.pulse, 0);
      const arrived = await Promise.race([arrival, sleep(1000 * this.timeout, undefined, { ref: false })]);
      if (arrived) return this.replyOf(arrived[0]);
      if (Atomics.load(this.pulse, 0) === pulse) this.replyOf(this.silence);
    }
  }

  close(): void {
    this.port.close();
  }

  private get silence(): string {
    return `no answer for ${this.timeout} s`;
  }

  private replyOf(event: LinkEvent): Uint8Array {
    if (typeof event !== 'string') return event;
    this.close();
    throw (this.loss = new ConnectionError(`${describeAddress(this.address)}: ${event}`));
  }
}
