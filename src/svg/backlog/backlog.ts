// Pictures that are asked for together start one turn of the event loop apart. Otherwise all would be parsed before any
// was drawn, and drawn before any was written: memory would hold them all. Helpers take a share of a backlog that lasts.
import { setImmediate } from 'node:timers/promises';
import { isSmall } from '../../scene/kept-context.js';
import type { Order, Picture } from '../picture.js';
import type { Helpers } from './helpers.js';
import { suitsHelper } from './sending.js';

/** A message costs a quarter as much as an icon, so several go in one. */
const LARGEST_GROUP = 8;

interface Ticket {
  readonly order: Order;
  readonly settle: (picture: Picture | Promise<Picture>) => void;
}

export class Backlog {
  /** In the order of their turns. */
  private readonly waiting = new Set<Ticket>();
  /** Those of them that a helper may take. */
  private readonly offered = new Set<Ticket>();
  private unfinished = 0;
  private isServing = false;
  /** Large pictures already have every thread at work on their tiles. */
  private latestWasSmall = false;

  constructor(
    private readonly draw: (order: Order) => Promise<Picture>,
    private readonly helpers: Helpers,
  ) {}

  async add(order: Order): Promise<Picture> {
    try {
      // Those with a helper count too: a caller that never had to wait would never let their replies in.
      return await (this.unfinished++ === 0 ? this.drawHere(order) : this.enqueue(order));
    } finally {
      this.unfinished--;
    }
  }

  private enqueue(order: Order): Promise<Picture> {
    return new Promise((settle) => {
      const ticket = { order, settle };
      if (suitsHelper(order)) this.offered.add(ticket);
      this.waiting.add(ticket);
      if (!this.isServing) void this.serve();
    });
  }

  private take(ticket: Ticket): void {
    this.waiting.delete(ticket);
    this.offered.delete(ticket);
  }

  private async serve(): Promise<void> {
    this.isServing = true;
    await setImmediate();
    for (const ticket of this.waiting) {
      const turnStart = process.uptime();
      this.take(ticket);
      await this.giveTurn(ticket);
      if (this.hasWorkToShare) this.share(1000 * (process.uptime() - turnStart));
    }
    this.isServing = false;
  }

  /** A picture that waits for a file or a font does not hold up the next. */
  private giveTurn({ order, settle }: Ticket): Promise<void> {
    settle(this.drawHere(order));
    return setImmediate();
  }

  private async drawHere(order: Order): Promise<Picture> {
    const picture = await this.draw(order);
    this.latestWasSmall = isSmall(picture);
    return picture;
  }

  /** This thread keeps one for its next turn, or it would stand idle. */
  private get hasWorkToShare(): boolean {
    return this.latestWasSmall && this.offered.size > 0 && this.waiting.size > 1;
  }

  private share(turnMs: number): void {
    const { helpers, offered } = this;
    helpers.noteBacklog(turnMs);
    while (helpers.wantWork && this.hasWorkToShare) {
      // All the groups together take half of what is left, so that the threads end together.
      const size = Math.min(Math.ceil(offered.size / 2 / helpers.mostGroups), LARGEST_GROUP);
      const group: Ticket[] = [];
      for (const ticket of offered) {
        this.take(ticket);
        if (group.push(ticket) === size) break;
      }
      void this.send(group);
    }
  }

  /** What a helper leaves is drawn here, and so a bad file fails with this thread's own error. */
  private async send(group: readonly Ticket[]): Promise<void> {
    const pictures = await this.helpers.draw(group.map(({ order }) => order));
    for (const [index, ticket] of group.entries()) {
      const picture = pictures.at(index);
      if (picture) ticket.settle(picture);
      else await this.giveTurn(ticket);
    }
  }
}
