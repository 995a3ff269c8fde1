// One server of a wall. Losing it stops nothing: it is called again until it answers, and then catches up.

import { describeAddress } from '../client/address.js';
import type { Channel } from '../client/channel.js';
import { ConnectionError } from '../client/link.js';
import type { Share } from './layout.js';

const REDIAL_MS = 500;
const RINGING_MS = 15_000;

export class Tile {
  /** Why it is down, if it is. */
  loss: ConnectionError | undefined = undefined;
  private channel: Channel | undefined;
  private dialledAt = 0;

  constructor(
    readonly share: Share,
    private readonly dial: () => Channel,
    private readonly notify: (notice: string) => void,
  ) {
    this.channel = dial();
  }

  async opened(): Promise<void> {
    await this.channel?.opened();
  }

  /** Returns whether the server was there throughout. */
  use(action: (channel: Channel) => void): boolean {
    if (this.loss !== undefined || this.channel === undefined) return false;
    const loss = lossDuring(() => action(this.channel as Channel));
    if (loss === undefined) return true;
    this.loss = loss;
    this.channel = undefined;
    this.notify(`${loss.message}; the wall goes on without it`);
    return false;
  }

  /** Takes one step towards a lost server, without waiting for it. */
  tryToRejoin(catchUp: (channel: Channel) => void): void {
    if (this.isUp) return;
    if (this.channel === undefined) {
      if (performance.now() - this.dialledAt < REDIAL_MS) return;
      this.dialledAt = performance.now();
      this.channel = this.dial();
    }
    const { channel } = this;
    const failure = lossDuring(() => {
      if (!channel.hasOpened()) {
        if (performance.now() - this.dialledAt > RINGING_MS) this.close();
        return;
      }
      catchUp(channel);
      this.loss = undefined;
      this.notify(`${describeAddress(this.share.address)}: back, and up to date`);
    });
    if (failure) this.close();
  }

  get isUp(): boolean {
    return this.loss === undefined;
  }

  close(): void {
    this.channel?.close();
    this.channel = undefined;
  }
}

function lossDuring(action: () => void): ConnectionError | undefined {
  try {
    action();
    return undefined;
  } catch (error) {
    if (error instanceof ConnectionError) return error;
    throw error;
  }
}
