// Encoding: the arguments of a method call that has succeeded in, the words of its C call out.

import type { HostPixels } from '../../driver/renderer.js';
import { toInt } from '../../vg-api/arguments.js';
import type { PixelsRule } from '../../vg-api/c/lengths.js';
import { elementTypeOf, lengthOf, type NamedArguments } from '../../vg-api/c/pointers.js';
import type { CParameter } from '../../vg-api/c/signature.js';
import type { HandleTable } from '../../vg-api/handles.js';
import { Field, NULL_POINTER, type WireFunction } from './functions.js';
import { rowBytesOf, rowsOf } from './rows.js';
import type { MessageWriter } from './writer.js';

/** `objects` gives the datatypes of paths. The handle that ends a creating call is left to the caller. */
export function encodeCall(out: MessageWriter, fn: WireFunction, args: readonly unknown[], objects: HandleTable): void {
  const { fields, parameters } = fn;
  out.int(fn.id);
  if (!fn.hasPointers) {
    for (let i = 0; i < fields.length; i++) writeValue(out, fields[i], args[i] as number);
    return;
  }
  const named = nameArguments(parameters, args);
  for (let i = 0; i < fields.length; i++) {
    const parameter = parameters[i];
    if (parameter.pointer) writePointer(out, parameter, named, objects);
    else writeValue(out, fields[i], named[parameter.name] as number);
  }
}

function writeValue(out: MessageWriter, field: Field, value: number): void {
  if (field === Field.Float) out.float(value);
  else if (field === Field.Int) out.int(toInt(value));
  else out.int(field === Field.Boolean ? Number(Boolean(value)) : value);
}

/** With the counts that a method leaves out. The first array that a count governs gives it. */
function nameArguments(parameters: readonly CParameter[], args: readonly unknown[]): NamedArguments {
  const named: NamedArguments = {};
  let next = 0;
  for (const { name, role, pointer } of parameters) {
    if (role === 'count') continue;
    const value = (named[name] = (args[next++] ?? null) as Uint8Array | null);
    if (pointer?.kind === 'counted') named[pointer.count] ??= Math.floor((value?.length ?? 0) / pointer.times);
  }
  return named;
}

function writePointer(out: MessageWriter, parameter: CParameter, named: NamedArguments, objects: HandleTable): void {
  const { name, type, pointer: rule } = parameter;
  const values = named[name] as ArrayLike<number> | null;
  if (values === null || rule === undefined) {
    out.int(NULL_POINTER);
  } else if (rule.kind === 'pixels') {
    writeRows(out, parameter, rule, named);
  } else {
    const ElementType = elementTypeOf(type, rule, named, objects);
    const length = lengthOf(rule, named, objects);
    const size = length * ElementType.BYTES_PER_ELEMENT;
    const start = out.int(size).space(size);
    const elements = new ElementType(out.ints.buffer, start, length);
    if (type === 'VGint') for (let i = 0; i < length; i++) elements[i] = toInt(values[i]);
    else for (let i = 0; i < length; i++) elements[i] = values[i];
  }
}

/** Rows are packed, so that what lies between them stays with the caller. The stride comes later, and is changed. */
function writeRows(out: MessageWriter, { name, role }: CParameter, rule: PixelsRule, named: NamedArguments): void {
  const { pixels, width, height } = rowsOf(name, rule, named);
  const rowBytes = rowBytesOf(pixels.format, width);
  const rows = pixels.stride === 0 ? 1 : height;
  named[rule.stride] = pixels.stride === 0 ? 0 : rowBytes;
  out.int(rows * rowBytes);
  if (role === 'buffer') out.int(0);
  else packRows(pixels, rows, rowBytes, out.space(rows * rowBytes), out.ints.buffer);
}

function packRows(from: HostPixels, rows: number, rowBytes: number, start: number, buffer: ArrayBuffer): void {
  const target = new Uint8Array(buffer, start);
  for (let row = 0, at = from.offset; row < rows; row++, at += from.stride) {
    target.set(from.bytes.subarray(at, at + rowBytes), row * rowBytes);
  }
}
