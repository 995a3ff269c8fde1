// Builds messages, one after another, in a buffer that is reused.

import { HEADER_BYTES, Kind, wordsFor } from './messages.js';

const FIRST_WORDS = 256;
const SPACE = 0x20;

/** WebAssembly hosts are little-endian, as the protocol is, so typed arrays write it directly. */
export class MessageWriter {
  ints = new Int32Array(FIRST_WORDS);
  floats = new Float32Array(this.ints.buffer);
  /** In words. */
  length = 0;
  private bodyStart = 0;
  private kind: Kind | undefined = undefined;

  get byteLength(): number {
    return 4 * this.length;
  }

  /** Ends the message before, unless both hold calls. */
  begin(kind: Kind): this {
    if (kind === Kind.Calls && this.kind === kind) return this;
    this.end();
    this.int(0);
    this.int(kind);
    this.bodyStart = this.length;
    this.kind = kind;
    return this;
  }

  int(value: number): this {
    const at = this.reserve(1);
    this.ints[at] = value;
    return this;
  }

  float(value: number): this {
    const at = this.reserve(1);
    this.floats[at] = value;
    return this;
  }

  /** Room for `size` bytes, whose padding is zero. Returns where it starts in `ints.buffer`, in bytes. */
  space(size: number): number {
    const start = this.reserve(wordsFor(size));
    if (size % 4 !== 0) this.ints[this.length - 1] = 0;
    return 4 * start;
  }

  bytes(bytes: Uint8Array, padding = 0): this {
    const start = this.space(bytes.length);
    const target = new Uint8Array(this.ints.buffer, start, this.byteLength - start);
    target.fill(padding, bytes.length).set(bytes);
    return this;
  }

  json(value: object): this {
    return this.bytes(new TextEncoder().encode(JSON.stringify(value)), SPACE);
  }

  /** A copy of every message so far. The writer starts again. */
  take(): Uint8Array<ArrayBuffer> {
    this.end();
    const bytes = new Uint8Array(this.ints.buffer.slice(0, this.byteLength));
    this.length = 0;
    return bytes;
  }

  private end(): void {
    if (this.kind !== undefined) this.ints[this.bodyStart - HEADER_BYTES / 4] = 4 * (this.length - this.bodyStart);
    this.kind = undefined;
  }

  private reserve(words: number): number {
    const start = this.length;
    if (start + words > this.ints.length) this.grow(start + words);
    this.length += words;
    return start;
  }

  private grow(words: number): void {
    const ints = new Int32Array(Math.max(words, 2 * this.ints.length));
    ints.set(this.ints);
    this.ints = ints;
    this.floats = new Float32Array(ints.buffer);
  }
}

/** One whole message, whose body is bytes, JSON or nothing. */
export function messageBytes(kind: Kind, body?: Uint8Array | object): Uint8Array<ArrayBuffer> {
  const writer = new MessageWriter().begin(kind);
  if (body instanceof Uint8Array) writer.bytes(body);
  else if (body) writer.json(body);
  return writer.take();
}

/** For a body that is too large to copy. */
export function headerBytes(kind: Kind, bodyBytes: number): Uint8Array {
  return new Uint8Array(Uint32Array.of(bodyBytes, kind).buffer);
}
