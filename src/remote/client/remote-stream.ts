// What a client of one server and a client of a wall share: which calls wait, and how pixels are read.

import type { HostPixels, Rect, RenderStatistics, Surface } from '../../driver/renderer.js';
import { Context } from '../../vg-api/context.js';
import { ImageObject } from '../../vg-api/objects/image.js';
import { atExit } from '../at-exit.js';
import { CallStream } from '../call-stream.js';
import { wireFunction, type WireFunction } from '../wire/functions.js';
import { jsonOf, Kind } from '../wire/messages.js';
import { type Transfer, transferOf } from '../wire/rows.js';
import { messageBytes } from '../wire/writer.js';
import { type Channel, type Dispatch, SYNCS_AHEAD } from './channel.js';
import { ConnectionError } from './link.js';
import { GET_IMAGE_SUB_DATA, read, READ_PIXELS, type UseOfHolder } from './reads.js';
import type { Servers } from './shadow-renderer.js';

const FLUSH = wireFunction('vgFlush');
const FINISH = wireFunction('vgFinish');

/** A client can be twice this far ahead. Where nobody watches, delay does no harm, and each wait wakes five threads. */
const FRAMES_PER_SYNC = { watched: 2, unwatched: 16 };
/** A program that makes a frame in less than this will soon have another. */
const RUSH_MS = 0.5;

export abstract class RemoteStream extends CallStream implements Servers {
  private readonly cancelEndAtExit = atExit(() => this.end());
  private framesSinceSync = 0;
  private presentedAt = -Infinity;

  override forward(vg: Context, fn: WireFunction, args: readonly unknown[], result?: unknown): void {
    if (fn === GET_IMAGE_SUB_DATA) this.readImage(vg, transferOf(fn, args));
    else if (!fn.readsPixels) super.forward(vg, fn, args, result);
    if (fn === FLUSH) this.send();
    if (fn !== FINISH) return;
    this.settle();
    this.reportRefusals(vg);
  }

  override present(vg: Context): void {
    this.out.begin(Kind.Present);
    this.send(this.dispatchOfFrame());
    this.eachChannel((channel) => {
      channel.check();
      channel.settle(SYNCS_AHEAD);
    });
    this.presentedAt = performance.now();
    this.reportRefusals(vg);
  }

  readPixels(surface: Surface, area: Rect, pixels: HostPixels): void {
    this.settle();
    this.throwRefusals();
    read(READ_PIXELS, { subject: [], area, pixels }, (use) => this.gather(surface, use));
  }

  /** The work of a wall's servers is added up, core by core. */
  statistics(): RenderStatistics {
    this.settle();
    const each: RenderStatistics[] = [];
    this.eachChannel((channel) =>
      each.push(jsonOf({ body: channel.ask(messageBytes(Kind.Statistics)) }) as RenderStatistics),
    );
    const total = (core: number): number => each.reduce((sum, { workItemsPerCore }) => sum + workItemsPerCore[core], 0);
    return { ...each[0], workItemsPerCore: each[0].workItemsPerCore.map((_, core) => total(core)) };
  }

  /** Waits for the last frames to be drawn. A server that is already lost is no reason not to close. */
  end(): void {
    try {
      this.settle();
    } catch (error) {
      if (!(error instanceof ConnectionError)) throw error;
    } finally {
      this.close();
    }
  }

  close(): void {
    this.cancelEndAtExit();
    this.disconnect();
  }

  protected get isWatched(): boolean {
    let watched = false;
    this.eachChannel((channel) => (watched ||= channel.isWatched));
    return watched;
  }

  /** Sends all that is queued, and waits until every server has run it. */
  protected settle(): void {
    this.send('synced');
    this.eachChannel((channel) => channel.settle());
  }

  protected reportRefusals(vg: Context): void {
    try {
      this.throwRefusals();
    } catch (thrown) {
      Context.stateOf(vg).errors.report('finish', thrown);
    }
  }

  protected abstract override send(dispatch?: Dispatch): void;

  protected abstract eachChannel(use: (channel: Channel) => void): void;

  /** Calls `use` for enough servers to cover the pixels of `surface`, with the part that each holds. */
  protected abstract gather(surface: Surface, use: UseOfHolder): void;

  protected abstract disconnect(): void;

  private dispatchOfFrame(): Dispatch {
    const { isWatched } = this;
    if (++this.framesSinceSync >= FRAMES_PER_SYNC[isWatched ? 'watched' : 'unwatched']) {
      this.framesSinceSync = 0;
      return 'synced';
    }
    return !isWatched && performance.now() - this.presentedAt < RUSH_MS ? 'soon' : 'now';
  }

  private throwRefusals(): void {
    let first: Error | undefined;
    this.eachChannel((channel) => {
      const refusal = channel.takeRefusal();
      first ??= refusal;
    });
    if (first) throw first;
  }

  private readImage(vg: Context, transfer: Transfer): void {
    const { pixels } = Context.stateOf(vg).objects.get(ImageObject, transfer.subject[0] as number, 'image');
    this.settle();
    this.reportRefusals(vg);
    read(GET_IMAGE_SUB_DATA, transfer, (use) => this.gather(pixels, use));
  }
}
