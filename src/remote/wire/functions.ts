// What the wire needs to know about each C function. All of it follows from the signature table.

import { crc32 } from 'node:zlib';
import type { Signature } from '../../vg-api/c/signature.js';
import { SIGNATURES } from '../../vg-api/c/table.js';
import { ABSENT, IntMap } from './int-map.js';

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
  /** Its place in `WIRE_FUNCTIONS`. */
  readonly index: number;
  readonly fields: readonly Field[];
  readonly result: Field;
  /** Where its handles are among its arguments. */
  readonly handlesAt: readonly number[];
  readonly hasPointers: boolean;
  /** Where `data` is if it moves pixels, or -1. Each that does ends `data, dataStride, dataFormat, x, y, width, height`. */
  readonly pixelsAt: number;
  /** It is of VGU: a function that takes the context, rather than a method. */
  readonly isUtility: boolean;
  /** It makes an object, and the call ends with the handle that the client has chosen for it. */
  readonly creates: boolean;
  /** Some `vgGet…` returns handles of the type that it returns. */
  readonly resultCanBeGot: boolean;
  /** It ends the handle that is its first argument. */
  readonly destroys: boolean;
  /** It reports on state that a validating client has too, and changes no object. */
  readonly isQuery: boolean;
  /** After it, the drawing surface may look different. */
  readonly mayDraw: boolean;
  /** It copies pixels into the caller's memory. */
  readonly readsPixels: boolean;
}

const HANDLE_TYPES = /^VG(Handle|Path|Paint|Image|MaskLayer|Font|SurfaceQVG|ContextQVG)$/;
const DRAWING_NAMES = /^vg(Draw|Clear$|(Set|Write|Copy)Pixels|(?!Get).*QVG$)/;
const GOT_TYPES = new Set(SIGNATURES.filter(({ name }) => name.startsWith('vgGet')).map(({ returns }) => returns));

function fieldOf(type: string): Field {
  if (type === 'VGfloat') return Field.Float;
  if (type === 'VGboolean') return Field.Boolean;
  if (type === 'VGuint' || type === 'VGbitfield') return Field.Unsigned;
  return HANDLE_TYPES.test(type) ? Field.Handle : Field.Int;
}

/** A spread would give each function a hidden class of its own, and slow every read of a field. */
function describe({ prototype, name, returns, parameters, outputs, method }: Signature, index: number): WireFunction {
  const result = fieldOf(returns);
  const fields = parameters.map(({ type, role, pointer }) =>
    pointer === undefined ? fieldOf(type) : role === 'input' ? Field.Input : Field.Output,
  );
  const isGetter = name.startsWith('vgGet') && returns !== 'void';
  return {
    prototype,
    name,
    returns,
    parameters,
    outputs,
    method,
    id: crc32(name) | 0,
    index,
    fields,
    result,
    handlesAt: fields.flatMap((field, i) => (field === Field.Handle ? [i] : [])),
    hasPointers: parameters.some(({ pointer }) => pointer),
    pixelsAt: parameters.findIndex(({ pointer }) => pointer?.kind === 'pixels'),
    isUtility: name.startsWith('vgu'),
    creates: result === Field.Handle && !isGetter,
    resultCanBeGot: GOT_TYPES.has(returns),
    destroys: name.startsWith('vgDestroy'),
    isQuery: isGetter || outputs.length > 0,
    mayDraw: DRAWING_NAMES.test(name),
    readsPixels: parameters.some(({ role }) => role === 'buffer'),
  };
}

export const WIRE_FUNCTIONS: readonly WireFunction[] = SIGNATURES.map(describe);

const indexOfId = new IntMap();
WIRE_FUNCTIONS.forEach(({ id, index }) => indexOfId.set(id, index));

export function functionWithId(id: number): WireFunction | undefined {
  const index = indexOfId.get(id);
  return index === ABSENT ? undefined : WIRE_FUNCTIONS[index];
}

export function wireFunction(name: string): WireFunction {
  const fn = functionWithId(crc32(name) | 0);
  if (fn === undefined) throw new RangeError(`there is no OpenVG function called ${name}`);
  return fn;
}

/** In the place of a pointer's size. */
export const NULL_POINTER = -1;
export const MISALIGNED_POINTER = -2;
