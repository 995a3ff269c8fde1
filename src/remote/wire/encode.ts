// Encoding: the arguments of a method call that has succeeded in, the words of its C call out.

import type { HostPixels } from '../../driver/renderer.js';
import { toInt } from '../../vg-api/arguments.js';
import type { PixelsRule, PointerRule } from '../../vg-api/c/lengths.js';
import { type CArgument, elementTypeOf, lengthOf } from '../../vg-api/c/pointers.js';
import type { CParameter } from '../../vg-api/c/signature.js';
import type { HandleTable } from '../../vg-api/handles.js';
import { Field, NULL_POINTER, type WireFunction } from './functions.js';
import { rowBytesOf, transferOf } from './rows.js';
import type { MessageWriter } from './writer.js';

/** `objects` gives the datatypes of paths. The handle that ends a creating call is left to the caller. */
export function encodeCall(out: MessageWriter, fn: WireFunction, args: readonly unknown[], objects: HandleTable): void {
  const { fields, parameters } = fn;
  out.int(fn.id);
  if (!fn.hasPointers) {
    for (let i = 0; i < fields.length; i++) writeValue(out, fields[i], args[i] as number);
    return;
  }
  const cArguments = withCounts(parameters, args);
  for (const parameter of parameters) {
    const { index, pointer: rule } = parameter;
    if (rule === undefined) writeValue(out, fields[index], cArguments[index] as number);
    else if (cArguments[index] === null) out.int(NULL_POINTER);
    else if (rule.kind === 'pixels') writeRows(out, fn, parameter, cArguments);
    else writeElements(out, parameter, rule, cArguments, objects);
  }
}

function writeValue(out: MessageWriter, field: Field, value: number): void {
  if (field === Field.Float) out.float(value);
  else if (field === Field.Int) out.int(toInt(value));
  else out.int(field === Field.Boolean ? Number(Boolean(value)) : value);
}

/** C's arguments: a method's, and the counts that it leaves out. The first array that a count governs gives it. */
function withCounts(parameters: readonly CParameter[], args: readonly unknown[]): CArgument[] {
  const cArguments: CArgument[] = [];
  let next = 0;
  for (const { role } of parameters) cArguments.push(role === 'count' ? null : ((args[next++] ?? null) as CArgument));
  for (const { index, pointer: rule, places } of parameters) {
    if (rule?.kind !== 'counted') continue;
    cArguments[places.count] ??= Math.floor(((cArguments[index] as Uint8Array | null)?.length ?? 0) / rule.times);
  }
  return cArguments;
}

/** Words are written in place, since a view costs more than a small array does. */
function writeElements(
  out: MessageWriter,
  parameter: CParameter,
  rule: Exclude<PointerRule, PixelsRule>,
  args: readonly CArgument[],
  objects: HandleTable,
): void {
  const values = args[parameter.index] as Uint8Array;
  const ElementType = elementTypeOf(parameter, rule, args, objects);
  const length = lengthOf(rule, parameter.places, args, objects);
  const size = length * ElementType.BYTES_PER_ELEMENT;
  const start = out.int(size).space(size);
  if (ElementType === Float32Array) {
    for (let i = 0; i < length; i++) out.floats[start / 4 + i] = values[i];
  } else if (ElementType === Int32Array) {
    for (let i = 0; i < length; i++) out.ints[start / 4 + i] = toInt(values[i]);
  } else {
    const elements = new ElementType(out.ints.buffer, start, length);
    for (let i = 0; i < length; i++) elements[i] = values[i];
  }
}

/** Rows are packed, so that what lies between them stays with the caller. The stride comes later, and is changed. */
function writeRows(out: MessageWriter, fn: WireFunction, { role, places }: CParameter, args: CArgument[]): void {
  const {
    pixels,
    area: { width, height },
  } = transferOf(fn, args);
  const rowBytes = rowBytesOf(pixels.format, width);
  const rows = pixels.stride === 0 ? 1 : height;
  args[places.stride] = pixels.stride === 0 ? 0 : rowBytes;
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
