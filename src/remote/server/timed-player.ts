// Plays a live client's messages, times them, and records them if asked.

import type { Player } from '../player.js';
import { TraceWriter } from '../trace/file.js';
import type { Hello } from '../wire/hello.js';
import { Kind, type Message } from '../wire/messages.js';
import { messageBytes } from '../wire/writer.js';
import { FrameClock } from './frame.js';

export class TimedPlayer {
  readonly clock = new FrameClock();
  private readonly trace: TraceWriter | undefined;

  /** `record` names a `.vgtrace` file. */
  constructor(
    private readonly player: Player,
    hello: Hello,
    record: string | undefined,
  ) {
    this.trace = record === undefined ? undefined : new TraceWriter(record, hello);
  }

  /** Returns the reply, if the message has one. Unless `finishesFrames`, the cores draw while the next is decoded. */
  play(message: Message, finishesFrames: boolean): Uint8Array | undefined {
    const { kind, body } = message;
    const { player, clock } = this;
    const start = performance.now();
    const reply = player.play(message);
    this.trace?.write(messageBytes(kind, body));
    if (kind === Kind.Present && finishesFrames) player.current.finish();
    clock.bytes += body.length;
    clock.renderMs += performance.now() - start;
    if (kind === Kind.Present) clock.endFrame();
    return reply;
  }

  close(): void {
    this.trace?.close();
  }
}
