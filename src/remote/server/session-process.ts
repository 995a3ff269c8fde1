// The process that draws for one client. Messages come on standard input and replies leave on standard output.
// So do frames, one each time that the server asks over IPC.

import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { helloOf } from '../wire/hello.js';
import { Kind, type Message, MessageSplitter, PROTOCOL_VERSION, ProtocolError } from '../wire/messages.js';
import { headerBytes, messageBytes } from '../wire/writer.js';
import { Camera } from './camera.js';
import { MIB } from './limits.js';
import { Session, type SessionOptions } from './session.js';
import type { WatchdogTask } from './watchdog.js';

export interface SessionTask extends SessionOptions {
  /** Whether drawing waits until the server has asked for each frame. Otherwise frames that nobody asks for are skipped. */
  readonly everyFrame: boolean;
  readonly isWatched: boolean;
}

/** What the server says over IPC: that it wants a frame, or that the last viewer has gone. */
export type Request = 'frame' | 'unwatched';

const task = JSON.parse(process.argv[2]) as SessionTask;
const [activity, excusedMiB] = [0, 1].map(() => new Int32Array(new SharedArrayBuffer(4)));
const camera = new Camera((mebibytes) => Atomics.store(excusedMiB, 0, mebibytes));
let session: Session | undefined;
let messagesBegun = 0;
let isWatched = task.isWatched;
let frameIsWanted = false;
let lastFrameSent = 0;

function setBusy(busy: boolean): void {
  Atomics.store(activity, 0, busy ? (messagesBegun++ % 2 ** 30) + 1 : 0);
}

function offerFrame(): void {
  if (!frameIsWanted || !session?.showsFrame || session.clock.frameCount === lastFrameSent) return;
  const { data, ...description } = session.capture(camera);
  frameIsWanted = false;
  lastFrameSent = description.number;
  for (const bytes of [messageBytes(Kind.Frame, description), headerBytes(Kind.Pixels, data.length), data]) {
    process.stdout.write(bytes);
  }
}

async function reply(bytes: Uint8Array): Promise<void> {
  if (!process.stdout.write(bytes)) await once(process.stdout, 'drain');
}

async function handle(message: Message): Promise<void> {
  if (session === undefined) {
    session = new Session(helloOf(message), task);
    await reply(messageBytes(Kind.Reply, { protocol: PROTOCOL_VERSION }));
    return;
  }
  const answer = session.receive(message, isWatched);
  if (answer) await reply(answer);
  if (message.kind !== Kind.Present) return;
  if (task.everyFrame && !frameIsWanted) {
    setBusy(false);
    await once(process, 'message');
  }
  offerFrame();
}

async function serve(): Promise<void> {
  const splitter = new MessageSplitter(task.limits.messageMiB * MIB);
  let firstByteAt = 0;
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    if (!splitter.isMidMessage) {
      firstByteAt = performance.now();
      setBusy(true);
    }
    for (const message of splitter.split(chunk)) {
      if (session) session.clock.transferMs += performance.now() - firstByteAt;
      await handle(message);
      firstByteAt = performance.now();
      setBusy(true);
    }
    if (!splitter.isMidMessage) setBusy(false);
  }
  if (splitter.isMidMessage) throw new ProtocolError('the connection ended in the middle of a message');
}

async function serveAndExit(): Promise<void> {
  try {
    await serve();
    // A viewer that is busy now, or not yet open, will want the last frame.
    frameIsWanted = true;
    offerFrame();
  } catch (error) {
    await reply(messageBytes(Kind.Error, { message: (error as Error).message }));
  }
  process.stdout.end(() => process.exit());
}

const workerData: WatchdogTask = { limits: task.limits, activity, excusedMiB };
new Worker(new URL('watchdog.js', import.meta.url), { workerData }).unref();
process.on('message', (request: Request) => {
  isWatched = frameIsWanted = request === 'frame';
  offerFrame();
});
// Ctrl-C reaches the whole process group. The server ends its sessions in good order, or by going away.
process.on('SIGINT', () => undefined);
process.on('disconnect', () => process.exit());
process.on('exit', () => session?.close());

void serveAndExit();
