// The other end of libOpenVG's socket. It plays each program's calls on a context, which may itself be remote.

import type { Socket } from 'node:net';
import { Player } from '../../remote/player.js';
import { TimedPlayer } from '../../remote/server/timed-player.js';
import { type Hello, helloOf } from '../../remote/wire/hello.js';
import { Kind, type Message, MessageSplitter } from '../../remote/wire/messages.js';
import { messageBytes } from '../../remote/wire/writer.js';
import type { Context } from '../../vg-api/context.js';
import type { ContextOptions } from '../../vg-api/options.js';
import type { ProgramFrame } from './frame.js';
import type { Launch } from './program.js';

export interface Screen {
  /** Makes the context that a program draws on. */
  open(options: ContextOptions): Context | Promise<Context>;
  /** Hears of each frame. Returns whether more are wanted. */
  show(frame: ProgramFrame): boolean;
}

const ACKNOWLEDGEMENT = messageBytes(Kind.Reply, {});
const HANG_UPS = ['ECONNRESET', 'EPIPE', 'ERR_STREAM_PREMATURE_CLOSE'];

class Guest {
  private readonly player: Player;
  private readonly timed: TimedPlayer;
  /** After the last frame that is wanted, calls are only answered, so that the program can shut down in good order. */
  private isWanted = true;

  constructor(
    private readonly vg: Context,
    private readonly screen: Screen,
    hello: Hello,
    record: string | undefined,
  ) {
    // The context records its errors, as C expects, so none is thrown.
    this.player = new Player(vg, { refused: () => undefined });
    this.timed = new TimedPlayer(this.player, hello, record);
  }

  /** Returns the reply, if the message has one. */
  receive(message: Message): Uint8Array | undefined {
    const { kind, body } = message;
    if (kind === Kind.Sync) return ACKNOWLEDGEMENT;
    if (!this.isWanted) return kind === Kind.Present ? undefined : this.player.play(message);
    const reply = this.timed.play(message, false);
    if (kind === Kind.Present) {
      // The library sends a word only to a screen that said it could drop alpha.
      this.isWanted = this.screen.show({ vg: this.vg, isOpaque: body.length > 0, times: this.timed.clock.times });
    }
    return reply;
  }

  close(): void {
    this.timed.close();
    this.vg.close();
  }
}

/** Nothing is lost when a program goes: it sends no frame while a reply is owed to it. */
async function* messagesOf(socket: Socket): AsyncGenerator<Iterable<Message>> {
  const splitter = new MessageSplitter();
  try {
    for await (const chunk of socket) yield splitter.split(chunk as Buffer);
  } catch (error) {
    if (!HANG_UPS.includes((error as NodeJS.ErrnoException).code ?? '')) throw error;
  }
}

/** Resolves when the program has gone. `record` names a `.vgtrace` file for its calls. */
export async function serveProgram(
  socket: Socket,
  screen: Screen,
  { record, tolerance }: Pick<Launch, 'record' | 'tolerance'>,
): Promise<void> {
  let guest: Guest | undefined;
  try {
    for await (const messages of messagesOf(socket)) {
      for (const message of messages) {
        if (guest === undefined) {
          const asked = helloOf(message);
          const hello = { ...asked, options: { ...asked.options, tolerance } };
          const vg = await screen.open(hello.options);
          guest = new Guest(vg, screen, hello, record);
          socket.write(ACKNOWLEDGEMENT);
          continue;
        }
        const reply = guest.receive(message);
        if (reply) socket.write(reply);
      }
    }
  } finally {
    guest?.close();
  }
}
