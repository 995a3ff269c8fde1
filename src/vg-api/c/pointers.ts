// The argument checks that follow from a pointer's rule: null, misaligned, a bad count, too few elements.

import { requireFormat, requirePositive, rowSpan } from '../arguments.js';
import { illegalArgument } from '../errors.js';
import type { HandleTable } from '../handles.js';
import { countCoords, type PathStorage } from '../objects/path-storage.js';
import { PathObject } from '../objects/path.js';
import type { LengthRule, PixelsRule, PointerRule } from './lengths.js';
import type { CParameter } from './signature.js';

/** A pointer is a view that starts where it points, of whatever element type, or null. */
export type CArgument = number | ArrayBufferView | null;

export type Elements = Int8Array | Uint8Array | Int16Array | Int32Array | Uint32Array | Float32Array;

interface ElementType {
  new (buffer: ArrayBufferLike, byteOffset: number, length: number): Elements;
  readonly BYTES_PER_ELEMENT: number;
}

const ELEMENT_TYPES: Readonly<Record<string, ElementType>> = {
  VGubyte: Uint8Array,
  VGshort: Int16Array,
  VGint: Int32Array,
  VGuint: Uint32Array,
  VGfloat: Float32Array,
};

/** In the order of VGPathDatatype. */
const COORD_TYPES: readonly ElementType[] = [Int8Array, Int16Array, Int32Array, Float32Array];

const NO_MEMORY = new Uint8Array(0);

/** The arguments of one call, under their C names. A pointer is replaced by its elements once it is checked. */
export type NamedArguments = Record<string, CArgument>;

/** Exactly the elements that the call may touch, or null for an optional pointer that is null. */
export function elementsOf(
  { name, type }: CParameter,
  rule: PointerRule,
  args: NamedArguments,
  objects: HandleTable,
): Elements | null {
  const pointer = args[name] as ArrayBufferView | null;
  if (pointer === null && rule.mayBeNull) return null;
  if (rule.kind === 'pixels') return pixelRows(name, pointer, rule, args);

  const elementType = elementTypeOf(type, rule, args, objects);
  const length = lengthOf(rule, args, objects);
  const memory = rule.kind === 'counted' && length === 0 ? (pointer ?? NO_MEMORY) : pointer;
  const { buffer, byteOffset, byteLength } = requireAligned(name, memory, elementType.BYTES_PER_ELEMENT);
  if (byteLength < length * elementType.BYTES_PER_ELEMENT)
    throw illegalArgument(name, `must point to ${length} elements`);
  return new elementType(buffer, byteOffset, length);
}

export function elementTypeOf(type: string, rule: LengthRule, args: NamedArguments, objects: HandleTable): ElementType {
  return 'path' in rule ? COORD_TYPES[storageOf(rule.path, args, objects).datatype] : ELEMENT_TYPES[type];
}

function storageOf(path: string, args: NamedArguments, objects: HandleTable): PathStorage {
  return objects.get(PathObject, args[path] as number, path).data;
}

export function lengthOf(rule: Exclude<LengthRule, PixelsRule>, args: NamedArguments, objects: HandleTable): number {
  switch (rule.kind) {
    case 'fixed':
      return rule.elements;
    case 'counted': {
      const count = args[rule.count] as number;
      if (!(count >= rule.least)) throw illegalArgument(rule.count, `must be at least ${rule.least}, not ${count}`);
      return count * rule.times;
    }
    case 'product':
      return rule.factors.reduce((length, factor) => length * requirePositive(factor, args[factor] as number), 1);
    case 'coords': {
      const segments = args[rule.segments] as Elements;
      return countCoords(segments, 0, segments.length);
    }
    case 'storedCoords': {
      const storage = storageOf(rule.path, args, objects);
      const { start, end } = storage.range(rule.start, args[rule.start] as number, args[rule.count] as number);
      return countCoords(storage.segments, start, end);
    }
  }
}

/** A view of all the rows, as the methods take them: it starts before the pointer if the stride is negative. */
function pixelRows(name: string, pointer: ArrayBufferView | null, rule: PixelsRule, args: NamedArguments): Uint8Array {
  const format = requireFormat(rule.format, args[rule.format] as number);
  const width = requirePositive(rule.width, args[rule.width] as number);
  const height = requirePositive(rule.height, args[rule.height] as number);
  const { buffer, byteOffset, byteLength } = requireAligned(name, pointer, Math.ceil(format.bitsPerPixel / 8));
  const [before, byteCount] = rowSpan(args[rule.stride] as number, format, width, height);
  if (before > byteOffset || byteCount - before > byteLength)
    throw illegalArgument(name, `must point to ${height} rows`);
  return new Uint8Array(buffer, byteOffset - before, byteCount);
}

function requireAligned(name: string, pointer: ArrayBufferView | null, bytes: number): ArrayBufferView {
  if (pointer === null) throw illegalArgument(name, 'must not be null');
  if (pointer.byteOffset % bytes !== 0) throw illegalArgument(name, `must be aligned to ${bytes} bytes`);
  return pointer;
}
