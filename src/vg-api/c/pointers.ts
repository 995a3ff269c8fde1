// The argument checks that follow from a pointer's rule: null, misaligned, a bad count, too few elements.

import { requireFormat, requirePositive, rowSpan } from '../arguments.js';
import { illegalArgument } from '../errors.js';
import type { HandleTable } from '../handles.js';
import { countCoords } from '../objects/path-storage.js';
import { PathObject } from '../objects/path.js';
import type { LengthRule, PixelsRule, PointerRule } from './lengths.js';
import type { CParameter, Places } from './signature.js';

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

/** The arguments of one call, in C's order. A pointer is replaced by its elements once it is checked. */
type Arguments = readonly CArgument[];

/** Exactly the elements that the call may touch, or null for an optional pointer that is null. */
export function elementsOf(
  parameter: CParameter,
  rule: PointerRule,
  args: Arguments,
  objects: HandleTable,
): Elements | null {
  const { name, index, places } = parameter;
  const pointer = args[index] as ArrayBufferView | null;
  if (pointer === null && rule.mayBeNull) return null;
  if (rule.kind === 'pixels') return pixelRows(parameter, rule, args);

  const elementType = elementTypeOf(parameter, rule, args, objects);
  const length = lengthOf(rule, places, args, objects);
  const memory = rule.kind === 'counted' && length === 0 ? (pointer ?? NO_MEMORY) : pointer;
  const { buffer, byteOffset, byteLength } = requireAligned(name, memory, elementType.BYTES_PER_ELEMENT);
  if (byteLength < length * elementType.BYTES_PER_ELEMENT)
    throw illegalArgument(name, `must point to ${length} elements`);
  return new elementType(buffer, byteOffset, length);
}

export function elementTypeOf(
  { type, places }: CParameter,
  rule: LengthRule,
  args: Arguments,
  objects: HandleTable,
): ElementType {
  if (rule.kind !== 'coords' && rule.kind !== 'storedCoords') return ELEMENT_TYPES[type];
  return COORD_TYPES[objects.get(PathObject, args[places.path] as number, rule.path).data.datatype];
}

export function lengthOf(
  rule: Exclude<LengthRule, PixelsRule>,
  places: Places,
  args: Arguments,
  objects: HandleTable,
): number {
  const numbers = args as number[];
  switch (rule.kind) {
    case 'fixed':
      return rule.elements;
    case 'counted': {
      const count = numbers[places.count];
      if (!(count >= rule.least)) throw illegalArgument(rule.count, `must be at least ${rule.least}, not ${count}`);
      return count * rule.times;
    }
    case 'product':
      return rule.factors.reduce(
        (length, factor, i) => length * requirePositive(factor, numbers[places.factors[i]]),
        1,
      );
    case 'coords': {
      const segments = args[places.segments] as Elements;
      return countCoords(segments, 0, segments.length);
    }
    case 'storedCoords': {
      const storage = objects.get(PathObject, numbers[places.path], rule.path).data;
      return storage.coordsIn(storage.range(rule.start, numbers[places.start], numbers[places.count]));
    }
  }
}

/** A view of all the rows, as the methods take them: it starts before the pointer if the stride is negative. */
function pixelRows({ name, index, places }: CParameter, rule: PixelsRule, args: Arguments): Uint8Array {
  const numbers = args as number[];
  const format = requireFormat(rule.format, numbers[places.format]);
  const width = requirePositive(rule.width, numbers[places.width]);
  const height = requirePositive(rule.height, numbers[places.height]);
  const pointer = args[index] as ArrayBufferView | null;
  const { buffer, byteOffset, byteLength } = requireAligned(name, pointer, Math.ceil(format.bitsPerPixel / 8));
  const [before, byteCount] = rowSpan(numbers[places.stride], format, width, height);
  if (before > byteOffset || byteCount - before > byteLength)
    throw illegalArgument(name, `must point to ${height} rows`);
  return new Uint8Array(buffer, byteOffset - before, byteCount);
}

function requireAligned(name: string, pointer: ArrayBufferView | null, bytes: number): ArrayBufferView {
  if (pointer === null) throw illegalArgument(name, 'must not be null');
  if (pointer.byteOffset % bytes !== 0) throw illegalArgument(name, `must be aligned to ${bytes} bytes`);
  return pointer;
}
