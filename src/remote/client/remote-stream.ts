// What a client of one server and a client of a wall share: which calls wait, and how pixels are read.

import { intersect } from '../../driver/rects.js';
import type { HostPixels, Rect, RenderStatistics, Surface } from '../../driver/renderer.js';
import { Context } from '../../vg-api/context.js';
import { ImageObject } from '../../vg-api/objects/image.js';
import { CallStream } from '../call-stream.js';
import { wireFunction, type WireFunction } from '../wire/functions.js';
import { jsonOf, Kind, ProtocolError } from '../wire/messages.js';
import { bandsOf, rowBytesOf, type Transfer, transferOf, unpackRows } from '../wire/rows.js';
import { messageBytes, MessageWriter } from '../wire/writer.js';
import type { Channel } from './channel.js';
import { ConnectionError } from './link.js';
import type { Servers } from './shadow-renderer.js';

const FLUSH = wireFunction('vgFlush');
const FINISH = wireFunction('vgFinish');
export const READ_PIXELS = wireFunction('vgReadPixels');
const GET_IMAGE_SUB_DATA = wireFunction('vgGetImageSubData');

/** Before the rows in the reply to a read: the result and the size. */
const REPLY_HEADER_BYTES = 8;

export abstract class RemoteStream extends CallStream implements Servers {
  private ended = false;

  override forward(vg: Context, fn: WireFunction, args: readonly unknown[], result?: unknown): void {
    if (fn === GET_IMAGE_SUB_DATA) this.readImage(vg, transferOf(args, fn.parameters));
    else if (!fn.readsPixels) super.forward(vg, fn, args, result);
    if (fn === FLUSH) this.send();
    if (fn !== FINISH) return;
    this.settle();
    this.reportRefusals(vg);
  }

  readPixels(surface: Surface, area: Rect, pixels: HostPixels): void {
    this.settle();
    this.throwRefusals();
    this.gather(surface, (channel, held) => readFrom(channel, READ_PIXELS, { subject: [], area, pixels }, held));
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
    if (!this.ended) this.disconnect();
    this.ended = true;
  }

  /** Sends all that is queued, and waits until every server has run it. */
  protected settle(): void {
    this.send(true);
    this.eachChannel((channel) => channel.settle());
  }

  protected reportRefusals(vg: Context): void {
    try {
      this.throwRefusals();
    } catch (thrown) {
      Context.stateOf(vg).errors.report('finish', thrown);
    }
  }

  protected abstract override send(withSync?: boolean): void;

  protected abstract eachChannel(use: (channel: Channel) => void): void;

  /** Calls `use` for enough servers to cover the pixels of `surface`, with the part that each holds. */
  protected abstract gather(surface: Surface, use: (channel: Channel, held: Rect) => void): void;

  protected abstract disconnect(): void;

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
    this.gather(pixels, (channel, held) => readFrom(channel, GET_IMAGE_SUB_DATA, transfer, held));
  }
}

/** Asks only for what the server holds, so that the rest of the caller's memory stays as it was. */
export function readFrom(channel: Channel, fn: WireFunction, { subject, area, pixels }: Transfer, held: Rect): void {
  const part = intersect(area, held);
  if (part === undefined) return;
  const rowBytes = rowBytesOf(pixels.format, part.width);
  for (const band of bandsOf(part, pixels.format)) {
    const size = rowBytes * band.height;
    const words = [fn.id, ...subject, size, 0, rowBytes, pixels.format.code, band.x, band.y, band.width, band.height];
    const ask = new MessageWriter().begin(Kind.Ask);
    for (const word of words) ask.int(word as number);
    const rows = channel.ask(ask.take()).subarray(REPLY_HEADER_BYTES);
    if (rows.length < size) throw new ProtocolError(`the server sent ${rows.length} bytes of pixels, not ${size}`);
    unpackRows(rows, band, area, pixels);
  }
}
