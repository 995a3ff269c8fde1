// How long the array behind a C pointer is. The rules are data, so that generated C can apply them as `callC` does.
// Each string names another parameter of the same function.

export type LengthRule =
  | { readonly kind: 'fixed'; readonly elements: number }
  | { readonly kind: 'counted'; readonly count: string; readonly least: number; readonly times: number }
  | { readonly kind: 'product'; readonly factors: readonly string[] }
  | { readonly kind: 'coords'; readonly path: string; readonly segments: string }
  | { readonly kind: 'storedCoords'; readonly path: string; readonly start: string; readonly count: string }
  | PixelsRule;

export interface PixelsRule {
  readonly kind: 'pixels';
  readonly stride: string;
  readonly format: string;
  readonly width: string;
  readonly height: string;
}

export type PointerRule = LengthRule & { readonly mayBeNull?: boolean };

export function fixed(elements: number): PointerRule {
  return { kind: 'fixed', elements };
}

/**
 * `times` elements for each of `count`, which must be at least `least`. The pointer may be null where the count is 0.
 * The method does not take the count: the array's length gives it.
 */
export function counted(count: string, { least = 1, times = 1 } = {}): PointerRule {
  return { kind: 'counted', count, least, times };
}

/** The product of parameters that must be positive, and that the method takes too. */
export function product(...factors: string[]): PointerRule {
  return { kind: 'product', factors };
}

/** The coordinates that the commands in `segments` take, in the datatype of `path`. */
export function coords(path: string, segments: string): PointerRule {
  return { kind: 'coords', path, segments };
}

/** The coordinates that `count` of the segments already in `path` take, from the one at `start`. */
export function storedCoords(path: string, start: string, count: string): PointerRule {
  return { kind: 'storedCoords', path, start, count };
}

/** Rows of pixels. The pointer is that of row 0, and a negative stride puts the other rows before it. */
export const PIXELS: PointerRule = {
  kind: 'pixels',
  stride: 'dataStride',
  format: 'dataFormat',
  width: 'width',
  height: 'height',
};

export function orNull(rule: PointerRule): PointerRule {
  return { ...rule, mayBeNull: true };
}
