// One client's session: its messages in, replies and frames out. It knows nothing of sockets or processes.

import { intersect } from '../../driver/rects.js';
import type { Rect } from '../../driver/renderer.js';
import { HOST_PARALLELISM } from '../../gpgpu-sim/workers.js';
import { createContext } from '../../vg-api/create-context.js';
import type { SyncReply } from '../client/channel.js';
import { Player } from '../player.js';
import type { Hello } from '../wire/hello.js';
import { Kind, type Message } from '../wire/messages.js';
import { messageBytes } from '../wire/writer.js';
import type { Camera } from './camera.js';
import type { Frame, FrameClock } from './frame.js';
import { type Limits, MIB } from './limits.js';
import { TimedPlayer } from './timed-player.js';

export interface SessionOptions {
  readonly limits: Limits;
  /** The most real threads that a client gets, whatever it asks for. */
  readonly hostThreads?: number;
  /** A `.vgtrace` file for the client's calls. */
  readonly record?: string;
}

export class Session {
  private readonly player: Player;
  private readonly timed: TimedPlayer;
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
    this.timed = new TimedPlayer(this.player, hello, record);
  }

  get clock(): FrameClock {
    return this.timed.clock;
  }

  get showsFrame(): boolean {
    return this.player.showsFrame;
  }

  /** Returns the reply, if the message has one. */
  receive(message: Message, isWatched: boolean): Uint8Array | undefined {
    if (message.kind === Kind.Statistics) return messageBytes(Kind.Reply, this.player.current.statistics());
    if (message.kind === Kind.Sync) return this.sync(isWatched);
    // A viewer is shown the render time, which runs to the last pixel.
    return this.timed.play(message, isWatched);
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
    this.timed.close();
  }

  private sync(watched: boolean): Uint8Array {
    const reply: SyncReply = { error: this.refusal, watched };
    this.refusal = undefined;
    return messageBytes(Kind.Reply, reply);
  }
}
