// One client's session: its messages in, replies and frames out. It knows nothing of sockets or processes.

import { intersect } from '../../driver/rects.js';
import type { Rect } from '../../driver/renderer.js';
import { HOST_PARALLELISM } from '../../gpgpu-sim/workers.js';
import { createContext } from '../../vg-api/create-context.js';
import type { SyncReply } from '../client/channel.js';
import { Player } from '../player.js';
import { TraceWriter } from '../trace/file.js';
import type { Hello } from '../wire/hello.js';
import { Kind, type Message } from '../wire/messages.js';
import { messageBytes } from '../wire/writer.js';
import type { Camera } from './camera.js';
import { type Frame, FrameClock } from './frame.js';
import { type Limits, MIB } from './limits.js';

export interface SessionOptions {
  readonly limits: Limits;
  /** The most real threads that a client gets, whatever it asks for. */
  readonly hostThreads?: number;
  /** A `.vgtrace` file for the client's calls. */
  readonly record?: string;
}

export class Session {
  readonly clock = new FrameClock();
  private readonly player: Player;
  private readonly trace: TraceWriter | undefined;
  private readonly shown: Rect | undefined;
  private refusal: SyncReply['error'] = undefined;

  constructor(hello: Hello, { limits, hostThreads = HOST_PARALLELISM, record }: SessionOptions) {
    const threads = Math.min(hello.options.hostThreads ?? Infinity, hostThreads);
    // Left to itself, a context starts its workers only once it has enough to do.
    const vg = createContext({ ...hello.options, hostThreads: threads >= HOST_PARALLELISM ? undefined : threads });
    this.player = new Player(vg, {
      refused: ({ code, call, message }) => (this.refusal ??= { code, call, message }),
      mostOutputBytes: limits.messageMiB * MIB,
    });
    this.shown = hello.shown;
    this.trace = record === undefined ? undefined : new TraceWriter(record, hello);
  }

  get showsFrame(): boolean {
    return this.player.showsFrame;
  }

  /** Returns the reply, if the message has one. */
  receive(message: Message, isWatched: boolean): Uint8Array | undefined {
    const { kind, body } = message;
    const { player, clock } = this;
    if (kind === Kind.Statistics) return messageBytes(Kind.Reply, player.current.statistics());
    if (kind === Kind.Sync) return this.sync(isWatched);
    const start = performance.now();
    const reply = player.play(message);
    this.trace?.write(messageBytes(kind, body));
    // For the render time. Otherwise the cores may draw this frame while the next is decoded.
    if (kind === Kind.Present && isWatched) player.current.finish();
    clock.bytes += body.length;
    clock.renderMs += performance.now() - start;
    if (kind === Kind.Present) clock.endFrame();
    return reply;
  }

  capture(camera: Camera): Frame {
    const { clock, shown } = this;
    const vg = this.player.current;
    return {
      ...camera.take(vg, intersect(shown, vg.region) ?? vg.region),
      number: clock.frameCount,
      times: clock.times,
    };
  }

  close(): void {
    this.trace?.close();
  }

  private sync(watched: boolean): Uint8Array {
    const reply: SyncReply = { error: this.refusal, watched };
    this.refusal = undefined;
    return messageBytes(Kind.Reply, reply);
  }
}
