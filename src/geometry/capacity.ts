/** How geometry's reused arrays grow, and where they stop. */

/** The most points that one path may become. */
export const MAX_POINTS = 2 ** 24;

/** Drawing the path would take an absurd amount of work. */
export class TooComplex extends Error {
  override readonly name = 'TooComplex';

  constructor() {
    super(`The path needs more than ${String(MAX_POINTS)} points at this scale`);
  }
}

/** A copy of `array` with room for at least `length` elements. */
export function grown<T extends Float64Array | Uint32Array | Uint8Array>(array: T, length: number): T {
  const larger = new (array.constructor as new (length: number) => T)(Math.max(length, 2 * array.length));
  larger.set(array);
  return larger;
}

/** A copy of a full array of points, `stride` numbers each, with room for more. */
export function grownPoints(points: Float64Array, stride: number): Float64Array {
  if (points.length >= MAX_POINTS * stride) throw new TooComplex();
  return grown(points, 0);
}
