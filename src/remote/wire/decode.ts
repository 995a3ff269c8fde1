// Decoding: the body of a message in, C calls out. Nothing in it is trusted.

import type { CArgument } from '../../vg-api/c/pointers.js';
import {
  Field,
  functionWithId,
  MISALIGNED_POINTER,
  NULL_POINTER,
  WIRE_FUNCTIONS,
  type WireFunction,
} from './functions.js';
import { ProtocolError, wordsFor } from './messages.js';

const MISALIGNED = new Uint8Array(1).subarray(1);

/**
 * It stands for the call that it last read. The values of a call are left where they are, in `ints` and `floats`, so
 * one that has no pointers makes no garbage.
 */
export class CallReader {
  fn = WIRE_FUNCTIONS[0];
  /** The word at which its arguments start, and the one after its end. */
  start = 0;
  end = 0;
  /** If it has pointers, all its arguments. A pointer spans all its bytes; one that is written through is a Uint8Array. */
  args: CArgument[] = [];
  readonly ints: Int32Array;
  readonly floats: Float32Array;
  private readonly buffer: ArrayBufferLike;
  private readonly byteOffset: number;

  /** A call may ask for `mostOutputBytes` behind each pointer that it writes through. */
  constructor(
    { buffer, byteOffset, length }: Uint8Array,
    private readonly mostOutputBytes = 2 ** 30,
  ) {
    this.buffer = buffer;
    this.byteOffset = byteOffset;
    this.ints = new Int32Array(buffer, byteOffset, length / 4);
    this.floats = new Float32Array(buffer, byteOffset, length / 4);
  }

  get done(): boolean {
    return this.end === this.ints.length;
  }

  /** The handle that the client proposes, if the call makes an object. */
  get proposed(): number {
    return this.ints[this.end - 1];
  }

  /** There must be more to read. */
  read(): this {
    const fn = (this.fn = knownFunction(this.ints[this.end++]));
    this.start = this.end;
    if (fn.hasPointers) this.args = this.arguments(fn.fields);
    else this.take(fn.fields.length);
    if (fn.creates) this.take(1);
    return this;
  }

  /** An argument that is an integer or one of the client's handles. */
  int(i: number): number {
    return this.fn.hasPointers ? (this.args[i] as number) : this.ints[this.start + i];
  }

  private arguments(fields: readonly Field[]): CArgument[] {
    const { ints, floats } = this;
    const args: CArgument[] = [];
    for (const field of fields) {
      const at = this.take(1);
      if (field === Field.Float) args.push(floats[at]);
      else if (field === Field.Unsigned) args.push(ints[at] >>> 0);
      else args.push(field < Field.Input ? ints[at] : this.pointer(field, ints[at]));
    }
    return args;
  }

  private pointer(field: Field, size: number): ArrayBufferView | null {
    if (size === NULL_POINTER) return null;
    if (size === MISALIGNED_POINTER) return MISALIGNED;
    if (field === Field.Input) return this.span(size);
    const { buffer, byteOffset, byteLength } = this.span(this.ints[this.take(1)]);
    if (size < byteLength || size > this.mostOutputBytes) {
      throw new ProtocolError(`${this.fn.name} asks for ${size} bytes, not ${byteLength} to ${this.mostOutputBytes}`);
    }
    const output = new Uint8Array(size);
    output.set(new Uint8Array(buffer, byteOffset, byteLength));
    return output;
  }

  /** A plain object costs a fraction of a typed array, and `callC` makes one of the right type anyway. */
  private span(byteLength: number): ArrayBufferView {
    if (byteLength < 0) throw new ProtocolError(`${this.fn.name} has a pointer to ${byteLength} bytes`);
    return { buffer: this.buffer, byteOffset: this.byteOffset + 4 * this.take(wordsFor(byteLength)), byteLength };
  }

  private take(words: number): number {
    const start = this.end;
    if (start + words > this.ints.length) throw new ProtocolError(`a message ends in the middle of ${this.fn.name}`);
    this.end += words;
    return start;
  }
}

function knownFunction(id: number): WireFunction {
  const fn = functionWithId(id);
  if (fn !== undefined) return fn;
  throw new ProtocolError(`function 0x${(id >>> 0).toString(16)} is unknown: corrupt, or from a later release`);
}

/** The arguments as `callC` takes them: a pointer to pixels is that of row 0, which a negative stride puts last. */
export function withRowPointers({ pixelsAt }: WireFunction, args: CArgument[]): CArgument[] {
  if (pixelsAt < 0 || args[pixelsAt] === null) return args;
  const { buffer, byteOffset, byteLength } = args[pixelsAt] as ArrayBufferView;
  const [stride, height] = [args[pixelsAt + 1], args.at(-1)] as number[];
  const rowZero = Math.min(Math.max(0, -stride) * Math.max(0, height - 1), byteLength);
  return args.with(pixelsAt, { buffer, byteOffset: byteOffset + rowZero, byteLength: byteLength - rowZero });
}
