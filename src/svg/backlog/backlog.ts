// Pictures that are asked for together start one turn of the event loop apart. Otherwise all would be parsed before any
// was drawn, and drawn before any was written: memory would hold them all. Helpers take a share of a backlog that lasts.
import { setImmediate } from 'node:timers/promises';
import { isSmall } from '../../scene/kept-context.js';
import type { Order, Picture } from '../picture.js';
import { canSend, type Helpers } from './helpers.js';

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
  private beingDrawn = 0;
  private isServing = false;
  /** Large pictures already have every thread at work on their tiles. */
  private latestWasSmall = false;

  constructor(
    private readonly draw: (order: Order) => Promise<Picture>,
    private readonly helpers: Helpers,
  ) {}

  add(order: Order): Promise<Picture> {
    if (this.beingDrawn === 0 && this.waiting.size === 0) return this.drawHere(order);
    return new Promise((settle) => {
      const ticket = { order, settle };
      if (canSend(order)) this.offered.add(ticket);
      this.enqueue(ticket);
    });
  }

  private enqueue(ticket: Ticket): void {
    this.waiting.add(ticket);
    if (!this.isServing) void this.serve();
  }

  private take(ticket: Ticket): void {
    this.waiting.delete(ticket);
    this.offered.delete(ticket);
  }

  /** A picture that waits for a file or a font does not hold up the others. */
  private async serve(): Promise<void> {
    this.isServing = true;
    await setImmediate();
    for (const ticket of this.waiting) {
      const turnStart = process.uptime();
      this.take(ticket);
      ticket.settle(this.drawHere(ticket.order));
      await setImmediate();
      if (this.latestWasSmall && this.offered.size > 0) this.share(1000 * (process.uptime() - turnStart));
    }
    this.isServing = false;
  }

  private async drawHere(order: Order): Promise<Picture> {
    this.beingDrawn++;
    try {
      const picture = await this.draw(order);
      this.latestWasSmall = isSmall(picture);
      return picture;
    } finally {
      this.beingDrawn--;
    }
  }

  private share(turnMs: number): void {
    const { helpers, offered } = this;
    helpers.noteDelay(turnMs);
    while (helpers.haveRoom && offered.size > 0) {
      // Groups shrink with the backlog, so that all threads end together.
      const size = Math.min(Math.ceil(offered.size / (2 * helpers.mostGroups)), LARGEST_GROUP);
      const group: Ticket[] = [];
      for (const ticket of offered) {
        this.take(ticket);
        if (group.push(ticket) === size) break;
      }
      void this.send(group);
    }
  }

  /** What a helper does not draw has a turn here, and so fails, if it does, with this thread's own error. */
  private async send(group: readonly Ticket[]): Promise<void> {
    const pictures = await this.helpers.draw(group.map(({ order }) => order));
    group.forEach((ticket, index) => {
      const picture = pictures.at(index);
      if (picture) ticket.settle(picture);
      else this.enqueue(ticket);
    });
  }
}
