// Sends the same calls to every server of a wall, presents their frames together, and gathers what crosses tiles.

import { intersect, moved } from '../../driver/rects.js';
import type { Rect, Surface } from '../../driver/renderer.js';
import { hostPixels, toInt } from '../../vg-api/arguments.js';
import { VG } from '../../vg-api/constants.js';
import { Context } from '../../vg-api/context.js';
import type { VGMaskLayer } from '../../vg-api/handles.js';
import type { Channel, Dispatch } from '../client/channel.js';
import { ConnectionError } from '../client/link.js';
import { read, READ_PIXELS, type UseOfHolder } from '../client/reads.js';
import { RemoteStream } from '../client/remote-stream.js';
import { wireFunction, type WireFunction } from '../wire/functions.js';
import { Kind } from '../wire/messages.js';
import { rowBytesOf } from '../wire/rows.js';
import { messageBytes } from '../wire/writer.js';
import { Journal, MOST_JOURNAL_MIB } from './journal.js';
import { copyMaskAcrossTiles } from './mask-copy.js';
import type { Tile } from './tile.js';

const FINISH = wireFunction('vgFinish');
const GET_PIXELS = wireFunction('vgGetPixels');
const COPY_PIXELS = wireFunction('vgCopyPixels');
const COPY_MASK = wireFunction('vgCopyMask');
const IMAGE_SUB_DATA = wireFunction('vgImageSubData');
const WRITE_PIXELS = wireFunction('vgWritePixels');
const PRESENT = messageBytes(Kind.Present);

const IDLE_CHECK_MS = 250;

export class WallStream extends RemoteStream {
  /** The surface that is cut into tiles. Every server holds all of any other. */
  surface: Surface | undefined = undefined;
  private readonly journal: Journal;
  /** So that a server can come back to a wall whose picture is still. */
  private readonly idleCheck = setInterval(() => this.rejoin(), IDLE_CHECK_MS).unref();
  private showsFrame = false;
  private hasGivenUp = false;

  constructor(
    private readonly tiles: readonly Tile[],
    whole: Rect,
    private readonly notify: (notice: string) => void,
  ) {
    super();
    this.journal = new Journal(whole);
  }

  override forward(vg: Context, fn: WireFunction, args: readonly unknown[], result?: unknown): void {
    if (fn.mayDraw) this.showsFrame = false;
    if (fn === COPY_PIXELS && this.isTarget(vg)) this.copy(vg, WRITE_PIXELS, [], args);
    else if (fn === GET_PIXELS && this.isTarget(vg)) this.copy(vg, IMAGE_SUB_DATA, args.slice(0, 1), args.slice(1));
    else if (fn === COPY_MASK && this.isTarget(vg)) this.copyMask(vg, args);
    else super.forward(vg, fn, args, result);
  }

  /** No screen shows the frame until all servers have drawn it. While no screen is lit, none need wait for another. */
  override present(vg: Context): void {
    this.rejoin();
    if (this.isWatched) {
      this.forward(vg, FINISH, []);
      this.eachChannel((channel) => channel.send(PRESENT));
    } else {
      super.present(vg);
      this.requireServer();
    }
    this.showsFrame = true;
  }

  protected override share(): void {
    throw new RangeError('share cannot be a wall: use createContextQVG and createSurfaceQVG on it');
  }

  protected override settle(): void {
    this.rejoin();
    super.settle();
    this.requireServer();
  }

  protected send(dispatch?: Dispatch): void {
    const messages = this.out.take();
    this.eachChannel((channel) => channel.send(messages, dispatch));
    this.journal.add(messages);
  }

  protected eachChannel(use: (channel: Channel) => void): void {
    for (const tile of this.tiles) tile.use(use);
  }

  protected gather(surface: Surface, use: UseOfHolder): void {
    if (surface === this.surface) this.eachHolder(use);
    else this.tiles.some((tile) => tile.use((channel) => use(channel, surface.region)));
  }

  protected disconnect(): void {
    clearInterval(this.idleCheck);
    for (const tile of this.tiles) tile.close();
  }

  private requireServer(): void {
    if (this.tiles.some(({ isUp }) => isUp)) return;
    const cause = this.tiles[0].loss;
    throw new ConnectionError(`every server of the wall is lost; the first was ${cause?.message ?? ''}`, { cause });
  }

  private eachHolder(use: UseOfHolder): void {
    for (const tile of this.tiles) tile.use((channel) => use(channel, tile.share.held));
  }

  private isTarget(vg: Context): boolean {
    return Context.stateOf(vg).draw.surface === this.surface;
  }

  /** Reads the source from the tiles that hold it, in the surface's own format, and writes it to all with `write`. */
  private copy(vg: Context, write: WireFunction, subject: unknown[], args: readonly unknown[]): void {
    const [source, target] = clippedCopy(vg, args) ?? [];
    if (!source || !target) return;
    const { surface } = Context.stateOf(vg).draw;
    const { x, y, width, height } = target;
    const { code } = surface.format;
    const stride = rowBytesOf(surface.format, width);
    const data = new Uint8Array(stride * height);
    this.readPixels(surface, source, hostPixels(data, stride, code, source));
    super.forward(vg, write, [...subject, data, stride, code, x, y, width, height]);
  }

  private copyMask(vg: Context, [layer, ...args]: readonly unknown[]): void {
    const [source, target] = clippedCopy(vg, args) ?? [];
    if (!source || !target || !Context.stateOf(vg).hasMask) return;
    const { x, y, width, height } = source;
    copyMaskAcrossTiles(vg, layer as VGMaskLayer, target, {
      copyOwnPart: (part) => super.forward(vg, COPY_MASK, [part, 0, 0, x, y, width, height]),
      gatherAlpha: () => {
        const alpha = new Uint8Array(width * height);
        this.settle();
        const transfer = { subject: [], area: moved(source, -x, -y), pixels: hostPixels(alpha, width, VG.A_8, source) };
        read(READ_PIXELS, transfer, (use) => this.eachHolder((channel, held) => use(channel, moved(held, -x, -y))));
        return alpha;
      },
    });
  }

  /** What is still queued in `out` is not in the journal yet, and goes to the newcomer with everyone else. */
  private rejoin(): void {
    this.eachChannel((channel) => channel.check());
    if (this.hasGivenUp) return;
    for (const tile of this.tiles) tile.tryToRejoin((channel) => this.catchUp(channel));
  }

  private catchUp(channel: Channel): void {
    const messages = this.journal.compact();
    if (messages === undefined) {
      this.hasGivenUp = true;
      const reason = `no server can rejoin: the calls that make the picture are more than ${MOST_JOURNAL_MIB} MiB`;
      this.notify(reason);
      throw new ConnectionError(reason);
    }
    for (const message of messages) channel.send(message);
    if (this.showsFrame) channel.send(PRESENT);
  }
}

/** From `dx, dy, sx, sy, width, height`: the part of the source that is on the surface, and where that goes. */
function clippedCopy(vg: Context, args: readonly unknown[]): [source: Rect, target: Rect] | undefined {
  const [dx, dy, sx, sy, width, height] = (args as number[]).map(toInt);
  const source = intersect({ x: sx, y: sy, width, height }, vg.region);
  return source && [source, moved(source, dx - sx, dy - sy)];
}
