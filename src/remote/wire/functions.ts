// What the wire needs to know about each C function. All of it follows from the signature table.

import { crc32 } from 'node:zlib';
import type { Signature } from '../../vg-api/c/signature.js';
import { SIGNATURES } from '../../vg-api/c/table.js';

/** How one argument or result travels. */
export const enum Field {
  Int,
  Unsigned,
  Boolean,
  Float,
  Handle,
  /** A pointer that the function reads. */
  Input,
  /** A pointer that the function writes through. */
  Output,
}

export interface WireFunction extends Signature {
  /** The CRC-32 of its name, as a signed word. So no change to the table renumbers a function. */
  readonly id: number;
  readonly fields: readonly Field[];
  readonly result: Field;
  readonly hasPointers: boolean;
  /** It makes an object, and the call ends with the handle that the client has chosen for it. */
  readonly creates: boolean;
  /** It ends the handle that is its first argument. */
  readonly destroys: boolean;
  /** It reports on state that a validating client has too, and changes no object. */
  readonly isQuery: boolean;
  /** It copies pixels into the caller's memory. */
  readonly readsPixels: boolean;
}

const HANDLE_TYPES = /^VG(Handle|Path|Paint|Image|MaskLayer|Font|SurfaceQVG|ContextQVG)$/;

function fieldOf(type: string): Field {
  if (type === 'VGfloat') return Field.Float;
  if (type === 'VGboolean') return Field.Boolean;
  if (type === 'VGuint' || type === 'VGbitfield') return Field.Unsigned;
  return HANDLE_TYPES.test(type) ? Field.Handle : Field.Int;
}

/** A spread would give each function a hidden class of its own, and slow every read of a field. */
function describe({ prototype, name, returns, parameters, method }: Signature): WireFunction {
  const result = fieldOf(returns);
  const isGetter = name.startsWith('vgGet') && returns !== 'void';
  return {
    prototype,
    name,
    returns,
    parameters,
    method,
    id: crc32(name) | 0,
    fields: parameters.map(({ type, role, pointer }) =>
      pointer === undefined ? fieldOf(type) : role === 'input' ? Field.Input : Field.Output,
    ),
    result,
    hasPointers: parameters.some(({ pointer }) => pointer),
    creates: result === Field.Handle && !isGetter,
    destroys: name.startsWith('vgDestroy'),
    isQuery: isGetter || parameters.some(({ role }) => role === 'output'),
    readsPixels: parameters.some(({ role }) => role === 'buffer'),
  };
}

export const WIRE_FUNCTIONS: readonly WireFunction[] = SIGNATURES.map(describe);
export const FUNCTIONS_BY_ID: ReadonlyMap<number, WireFunction> = new Map(WIRE_FUNCTIONS.map((fn) => [fn.id, fn]));

export function wireFunction(name: string): WireFunction {
  const fn = FUNCTIONS_BY_ID.get(crc32(name) | 0);
  if (fn === undefined) throw new RangeError(`there is no OpenVG function called ${name}`);
  return fn;
}

/** In the place of a pointer's size. */
export const NULL_POINTER = -1;
export const MISALIGNED_POINTER = -2;
