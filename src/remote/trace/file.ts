// The `.vgtrace` file: a signature and a version, then blocks of messages, each with a checksum.

import { closeSync, openSync, writeSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import type { Hello } from '../wire/hello.js';
import { Kind, type Message, MessageSplitter, ProtocolError } from '../wire/messages.js';
import { messageBytes } from '../wire/writer.js';

const TRACE_VERSION = 1;

const SIGNATURE = Buffer.from('VGTRACE\n');
const FILE_HEADER_BYTES = SIGNATURE.length + 4;
const BLOCK_HEADER_BYTES = 8;
const END = messageBytes(Kind.End);

function words(...values: number[]): Uint8Array {
  return new Uint8Array(Uint32Array.from(values).buffer);
}

export class TraceWriter {
  private readonly descriptor: number;
  /** Runs on from block to block, so that one that is lost or moved is noticed too. */
  private checksum = 0;
  /** Where the `End` block starts. */
  private length = 0;

  /** Of the Hello it keeps only what a replay needs: never the token. */
  constructor(file: string, { protocol, options }: Hello) {
    this.descriptor = openSync(file, 'w');
    this.append([SIGNATURE, words(TRACE_VERSION)]);
    this.write(messageBytes(Kind.Hello, { protocol, options }));
  }

  /** Takes whole messages. */
  write(messages: Uint8Array): void {
    if (messages.length === 0) return;
    this.checksum = crc32(messages, this.checksum);
    this.append([words(messages.length, this.checksum), messages]);
  }

  close(): void {
    closeSync(this.descriptor);
  }

  /** Each write replaces the last one's `End` and brings its own, so a program that is killed leaves a whole file. */
  private append(parts: Uint8Array[]): void {
    const end = Buffer.concat([words(END.length, crc32(END, this.checksum)), END]);
    const bytes = Buffer.concat([...parts, end]);
    for (let done = 0; done < bytes.length;) {
      done += writeSync(this.descriptor, bytes, done, bytes.length - done, this.length + done);
    }
    this.length += bytes.length - end.length;
  }
}

/** Every message before the `End`, once the whole file has been checked. */
export function messagesOfTrace(bytes: Uint8Array): Message[] {
  const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const truncated = (): Error =>
    new ProtocolError(`the recording is truncated or damaged: it ends at byte ${file.length}`);
  if (!SIGNATURE.equals(file.subarray(0, SIGNATURE.length)))
    throw new ProtocolError('this is not a .vgtrace recording');
  if (file.length < FILE_HEADER_BYTES) throw truncated();
  const version = file.readUInt32LE(SIGNATURE.length);
  if (version !== TRACE_VERSION) {
    throw new ProtocolError(`the recording has format version ${version}, but this release reads ${TRACE_VERSION}`);
  }

  const messages: Message[] = [];
  const splitter = new MessageSplitter();
  for (let at = FILE_HEADER_BYTES, checksum = 0; at < file.length;) {
    const start = at + BLOCK_HEADER_BYTES;
    if (start > file.length || start + file.readUInt32LE(at) > file.length) throw truncated();
    const block = file.subarray(start, start + file.readUInt32LE(at));
    checksum = crc32(block, checksum);
    if (checksum !== file.readUInt32LE(at + 4)) throw new ProtocolError(`the recording is damaged after byte ${at}`);
    for (const message of splitter.split(block)) messages.push(message);
    at = start + block.length;
  }
  if (splitter.isMidMessage || messages.pop()?.kind !== Kind.End || messages.length === 0) throw truncated();
  return messages;
}
