// Decoding: the body of a message in, C calls out. Nothing in it is trusted.

import type { CArgument } from '../../vg-api/c/pointers.js';
import { Field, FUNCTIONS_BY_ID, MISALIGNED_POINTER, NULL_POINTER, type WireFunction } from './functions.js';
import { ProtocolError, wordsFor } from './messages.js';

const MISALIGNED = new Uint8Array(1).subarray(1);

export interface DecodedCall {
  readonly fn: WireFunction;
  /** With the client's handles. A pointer is a view of all its bytes. */
  readonly args: CArgument[];
  /** The handle that the client proposes for what the call makes, or 0. */
  readonly proposed: number;
}

export class CallReader {
  /** In words. */
  at = 0;
  private readonly ints: Int32Array;
  private readonly floats: Float32Array;

  /** A call may ask for `mostOutputBytes` behind each pointer that it writes through. */
  constructor(
    private readonly body: Uint8Array,
    private readonly mostOutputBytes = 2 ** 30,
  ) {
    this.ints = new Int32Array(body.buffer, body.byteOffset, body.length / 4);
    this.floats = new Float32Array(body.buffer, body.byteOffset, body.length / 4);
  }

  get done(): boolean {
    return this.at === this.ints.length;
  }

  read(): DecodedCall {
    const id = this.ints[this.take(1, 'a call')];
    const fn = FUNCTIONS_BY_ID.get(id);
    if (fn === undefined) {
      throw new ProtocolError(`function 0x${(id >>> 0).toString(16)} is unknown: corrupt, or from a later release`);
    }
    const args: CArgument[] = [];
    for (const field of fn.fields) args.push(this.argument(field, fn.name));
    return { fn, args, proposed: fn.creates ? this.ints[this.take(1, fn.name)] : 0 };
  }

  private argument(field: Field, call: string): CArgument {
    const at = this.take(1, call);
    if (field === Field.Float) return this.floats[at];
    if (field === Field.Unsigned) return this.ints[at] >>> 0;
    return field < Field.Input ? this.ints[at] : this.pointer(field, this.ints[at], call);
  }

  private pointer(field: Field, size: number, call: string): Uint8Array | null {
    if (size === NULL_POINTER) return null;
    if (size === MISALIGNED_POINTER) return MISALIGNED;
    if (field === Field.Input) return this.bytes(size, call);
    const contents = this.bytes(this.ints[this.take(1, call)], call);
    if (size < contents.length || size > this.mostOutputBytes) {
      throw new ProtocolError(`${call} asks for ${size} bytes, not ${contents.length} to ${this.mostOutputBytes}`);
    }
    const output = new Uint8Array(size);
    output.set(contents);
    return output;
  }

  private bytes(size: number, call: string): Uint8Array {
    if (size < 0) throw new ProtocolError(`${call} has a pointer to ${size} bytes`);
    return new Uint8Array(this.body.buffer, this.body.byteOffset + 4 * this.take(wordsFor(size), call), size);
  }

  private take(words: number, call: string): number {
    const start = this.at;
    if (start + words > this.ints.length) throw new ProtocolError(`a message ends in the middle of ${call}`);
    this.at += words;
    return start;
  }
}

/** The arguments as `callC` takes them: a pointer to pixels is that of row 0, which a negative stride puts last. */
export function withRowPointers({ parameters }: WireFunction, args: CArgument[]): CArgument[] {
  const at = parameters.findIndex(({ pointer }) => pointer?.kind === 'pixels');
  const rule = parameters[at]?.pointer;
  if (rule?.kind !== 'pixels' || args[at] === null) return args;
  const valueOf = (wanted: string): number => args[parameters.findIndex(({ name }) => name === wanted)] as number;
  const rowZero = Math.max(0, -valueOf(rule.stride)) * Math.max(0, valueOf(rule.height) - 1);
  return args.with(at, (args[at] as Uint8Array).subarray(rowZero));
}
