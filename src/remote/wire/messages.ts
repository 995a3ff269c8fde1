// Messages: the framing that sockets and recordings share. Each is its body's size, its kind, and the body.

import type { Writable } from 'node:stream';

export const PROTOCOL_VERSION = 1;
export const HEADER_BYTES = 8;
/** A WebSocket carries the stream of messages in pieces of at most this size, cut anywhere. */
export const MOST_WEB_SOCKET_BYTES = 1 << 20;

/** docs/remote.md gives the body of each. Recordings hold these numbers, so none may change. */
export const enum Kind {
  Hello = 1,
  Calls = 2,
  Ask = 3,
  Present = 4,
  Sync = 5,
  Statistics = 6,
  Select = 7,
  Close = 8,
  End = 9,
  Reply = 128,
  Error = 129,
  Alive = 130,
  /** These two go only from a session to its server: a frame's description, and then its pixels. */
  Frame = 256,
  Pixels = 257,
}

export interface Message {
  readonly kind: Kind;
  /** Whole words, aligned to one. */
  readonly body: Uint8Array;
}

/** Bytes that are not what the protocol allows. */
export class ProtocolError extends Error {
  override name = 'ProtocolError';
}

export function wordsFor(bytes: number): number {
  return Math.ceil(bytes / 4);
}

/** The caller is trusted no further than that the body is a JSON object. */
export function jsonOf({ body }: Pick<Message, 'body'>): object {
  let value: unknown;
  try {
    value = JSON.parse(new TextDecoder().decode(body));
  } catch (cause) {
    throw new ProtocolError('a message that should hold JSON does not', { cause });
  }
  if (typeof value !== 'object' || value === null) throw new ProtocolError('a message should hold a JSON object');
  return value;
}

/** Returns whether `socket` wants more. */
export function writeInPieces(socket: Writable, bytes: Uint8Array): boolean {
  for (let at = 0; at < bytes.length; at += MOST_WEB_SOCKET_BYTES) {
    socket.write(bytes.subarray(at, at + MOST_WEB_SOCKET_BYTES));
  }
  return !socket.writableNeedDrain;
}

/** Cuts a stream of bytes into messages. It holds only what has arrived, whatever size a header claims. */
export class MessageSplitter {
  private chunks: Uint8Array[] = [];
  private held = 0;
  private needed = HEADER_BYTES;

  constructor(private readonly mostBytes = Infinity) {}

  get isMidMessage(): boolean {
    return this.held > 0;
  }

  *split(chunk: Uint8Array): Generator<Message> {
    this.chunks.push(chunk);
    this.held += chunk.length;
    if (this.held < this.needed) return;
    const bytes = this.chunks.length === 1 && chunk.byteOffset % 4 === 0 ? chunk : Buffer.concat(this.chunks);
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    let at = 0;
    for (;;) {
      this.needed = HEADER_BYTES + (bytes.length - at < HEADER_BYTES ? 0 : this.checked(view.getUint32(at, true)));
      if (bytes.length - at < this.needed) break;
      const body = new Uint8Array(bytes.buffer, bytes.byteOffset + at + HEADER_BYTES, this.needed - HEADER_BYTES);
      // eslint-disable-next-line @typescript-eslint/no-unsafe-enum-assignment -- whoever reads a message refuses other kinds
      yield { kind: view.getUint32(at + 4, true), body };
      at += this.needed;
    }
    this.held = bytes.length - at;
    this.chunks = this.held > 0 ? [bytes.subarray(at)] : [];
  }

  private checked(size: number): number {
    if (size > this.mostBytes)
      throw new ProtocolError(`a message has ${size} bytes, but the limit is ${this.mostBytes}`);
    if (size % 4 !== 0) throw new ProtocolError(`a message has ${size} bytes, which is not a multiple of 4`);
    return size;
  }
}
