// The conversation with one server: messages go out ahead of their replies, which come back in order.

import { VGError } from '../../vg-api/errors.js';
import type { Hello } from '../wire/hello.js';
import { jsonOf, Kind, PROTOCOL_VERSION } from '../wire/messages.js';
import { messageBytes } from '../wire/writer.js';
import type { Address } from './address.js';
import { Link, type LinkOptions } from './link.js';

/** While the server works towards one `Sync`, the client can prepare all that leads to the next. */
export const SYNCS_AHEAD = 1;
const BYTES_PER_SYNC = 1 << 22;
const SYNC = messageBytes(Kind.Sync);

/** How messages leave: with those that follow if any do so soon, at once, or at once with a `Sync` after them. */
export type Dispatch = 'soon' | 'now' | 'synced';

export interface SyncReply {
  /** The first call that failed since the last `Sync`, if any did. */
  readonly error?: Pick<VGError, 'code' | 'call' | 'message'>;
  /** Whether anyone is looking at the client's frames. */
  readonly watched: boolean;
}

export class Channel {
  /** As the server last said, or until it has. */
  isWatched = true;
  private readonly link: Link;
  private unanswered = 0;
  private bytesSinceSync = 0;
  private refusal: SyncReply['error'] = undefined;

  constructor(address: Address, hello: Pick<Hello, 'options' | 'name' | 'shown'>, options: LinkOptions) {
    this.link = new Link(address, options);
    const whole: Hello = { ...hello, protocol: PROTOCOL_VERSION, token: address.token, heartbeat: true };
    this.link.send(messageBytes(Kind.Hello, whole));
  }

  /** Nothing may be sent until this has resolved, or `hasOpened` has been true. */
  async opened(): Promise<void> {
    await this.link.receiveLater();
  }

  hasOpened(): boolean {
    return this.link.poll() !== undefined;
  }

  /** It waits only if the server is many bytes behind. */
  send(messages: Uint8Array, dispatch: Dispatch = 'now'): void {
    this.bytesSinceSync += messages.length;
    const isDue = this.bytesSinceSync >= BYTES_PER_SYNC;
    if (dispatch !== 'synced' && !isDue) {
      this.link.send(messages, dispatch === 'soon');
      return;
    }
    const bytes = new Uint8Array(messages.length + SYNC.length);
    bytes.set(messages);
    bytes.set(SYNC, messages.length);
    this.link.send(bytes);
    this.bytesSinceSync = 0;
    this.unanswered++;
    if (isDue) this.settle(SYNCS_AHEAD);
  }

  /** Waits until the server has at most `most` syncs left to answer. */
  settle(most = 0): void {
    while (this.unanswered > most) this.takeSyncReply(this.link.receive());
  }

  /** Throws if the connection has ended. It does not wait. */
  check(): void {
    for (let reply = this.link.poll(); reply; reply = this.link.poll()) this.takeSyncReply(reply);
  }

  /** Sends one message that has a reply, and waits for it. */
  ask(message: Uint8Array): Uint8Array {
    this.link.send(message);
    this.settle();
    return this.link.receive();
  }

  /** A call that passed here and failed there, which takes a lack of memory. */
  takeRefusal(): VGError | undefined {
    const { refusal } = this;
    if (refusal === undefined) return undefined;
    this.refusal = undefined;
    const error = new VGError(refusal.code, refusal.call, undefined, '');
    return Object.assign(error, { message: `on the server, ${refusal.message}` });
  }

  close(): void {
    this.link.close();
  }

  private takeSyncReply(body: Uint8Array): void {
    const { error, watched } = jsonOf({ body }) as SyncReply;
    this.isWatched = watched;
    this.refusal ??= error;
    this.unanswered--;
  }
}
