// A client as its server sees it: a socket, joined to a process of its own once it has shown the token.

import { type ChildProcessWithoutNullStreams, fork } from 'node:child_process';
import type { Duplex } from 'node:stream';
import { type Hello, helloOf, MOST_HELLO_BYTES } from '../wire/hello.js';
import { HEADER_BYTES, jsonOf, Kind, MessageSplitter, ProtocolError, writeInPieces } from '../wire/messages.js';
import { messageBytes } from '../wire/writer.js';
import type { Frame } from './frame.js';
import type { Request, SessionTask } from './session-process.js';

/** The built file, whether this one runs from `src` or from `dist`. */
const SESSION_URL = new URL('../../../dist/remote/server/session-process.js', import.meta.url);

const HELLO_SECONDS = 10;
const HEARTBEAT_MS = 500;
/** How long a dropped client has to read why, and a stopped session to finish its recording. */
const GRACE_MS = 2000;
const MOST_COMPLAINT_CHARACTERS = 4096;
const ALIVE = messageBytes(Kind.Alive);

/** Ends a connection, with a last message if there is a reason to give. */
export function drop(socket: Duplex, reason?: string): void {
  if (socket.writable) socket.end(reason === undefined ? undefined : messageBytes(Kind.Error, { message: reason }));
  // Closing with input unread would reset the connection, and the reason would be lost.
  socket.unpipe().resume();
  setTimeout(() => socket.destroy(), GRACE_MS).unref();
}

/** Leaves the socket paused, with all that has arrived still to be read. */
export function awaitHello(socket: Duplex, seconds: number): Promise<Hello> {
  const splitter = new MessageSplitter(MOST_HELLO_BYTES);
  const chunks: Buffer[] = [];
  const patience = Math.min(seconds, HELLO_SECONDS);
  let timer: NodeJS.Timeout;
  let listener: (chunk: Buffer) => void;
  return new Promise<Hello>((resolve, reject: (error: Error) => void) => {
    timer = setTimeout(() => reject(new ProtocolError(`no Hello came within ${patience} s`)), 1000 * patience).unref();
    listener = (chunk) => {
      chunks.push(chunk);
      try {
        const first = splitter.split(chunk).next();
        if (first.done) return;
        socket.pause().off('data', listener).unshift(Buffer.concat(chunks));
        resolve(helloOf(first.value));
      } catch (error) {
        reject(error as Error);
      }
    };
    socket.on('data', listener).once('end', () => reject(new ProtocolError('the connection ended before its Hello')));
  }).finally(() => {
    clearTimeout(timer);
    socket.off('data', listener);
  });
}

export class Client {
  /** Resolves when its process has gone. */
  readonly finished: Promise<void>;
  private readonly child: ChildProcessWithoutNullStreams;
  private complaints = '';

  constructor(
    private readonly socket: Duplex,
    hello: Hello,
    task: SessionTask,
    private readonly onFrame: (frame: Frame) => void,
  ) {
    const child = (this.child = fork(SESSION_URL, [JSON.stringify(task)], {
      silent: true,
      // With room to spare, so that it is the watchdog that explains a lack of memory.
      execArgv: [`--max-old-space-size=${2 * task.limits.memoryMiB}`],
    }) as ChildProcessWithoutNullStreams);
    child.on('error', (error) => drop(socket, `the server could not draw: ${error.message}`));
    // Such a child may have no pipes, and need not emit 'close'.
    if (child.pid === undefined) throw new Error('the server could not start a process for this client');
    const heartbeat = hello.heartbeat ? setInterval(() => this.beat(), HEARTBEAT_MS) : undefined;
    child.stderr.on('data', (text: Buffer) => {
      this.complaints = (this.complaints + text.toString()).slice(-MOST_COMPLAINT_CHARACTERS);
    });
    this.relay();
    this.finished = new Promise((resolve) => {
      child.on('close', (status) => {
        clearInterval(heartbeat);
        const limit = /^limit: (.*)$/m.exec(this.complaints)?.[1];
        drop(socket, status === 0 ? undefined : (limit ?? 'the process that drew for this client died'));
        resolve();
      });
    });
  }

  /** After 'frame', one will come: the one on the surface if it is new, or else the next. */
  tell(request: Request): void {
    if (this.child.connected) this.child.send(request, () => undefined);
  }

  stop(reason = 'the server is shutting down'): Promise<void> {
    drop(this.socket, reason);
    this.child.stdin.end();
    setTimeout(() => this.child.kill('SIGKILL'), GRACE_MS).unref();
    return this.finished;
  }

  /** Each side waits for the other, so nothing queues here. Replies pass whole, so that a heartbeat can go between. */
  private relay(): void {
    const { socket, child } = this;
    const replies = new MessageSplitter();
    // A session that has stopped reading says why on its other outputs.
    child.stdin.on('error', () => undefined);
    socket.pipe(child.stdin);
    socket.on('drain', () => child.stdout.resume());
    socket.on('close', () => {
      child.stdin.end();
      child.stdout.resume();
    });
    let description: object;
    child.stdout.on('data', (chunk: Buffer) => {
      for (const { kind, body } of replies.split(chunk)) {
        if (kind === Kind.Frame) description = jsonOf({ body });
        else if (kind === Kind.Pixels) this.onFrame({ ...(description as Frame), data: body });
        else this.passOn(new Uint8Array(body.buffer, body.byteOffset - HEADER_BYTES, HEADER_BYTES + body.length));
      }
    });
    child.on('exit', () => child.stdout.resume());
  }

  private passOn(message: Uint8Array): void {
    if (this.socket.writable && !writeInPieces(this.socket, message)) this.child.stdout.pause();
  }

  private beat(): void {
    if (this.socket.writable && !this.socket.writableNeedDrain) this.socket.write(ALIVE);
  }
}
