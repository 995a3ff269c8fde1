// Affine transforms in doubles. OpenVG's matrices are float32, so the scene composes its own and loads the product.

/** `[a, b, c, d, e, f]`, as in SVG: x' = a x + c y + e, y' = b x + d y + f. */
export type Affine = readonly [a: number, b: number, c: number, d: number, e: number, f: number];

export interface Point {
  readonly x: number;
  readonly y: number;
}

export const IDENTITY: Affine = [1, 0, 0, 1, 0, 0];

export function translation(x: number, y: number): Affine {
  return [1, 0, 0, 1, x, y];
}

export function scaling(x: number, y = x): Affine {
  return [x, 0, 0, y, 0, 0];
}

/** Turns the x axis towards the y axis, which is clockwise in a scene. Quarter turns are exact. */
export function rotation(degrees: number): Affine {
  const radians = ((degrees % 360) * Math.PI) / 180;
  const exact = degrees % 90 === 0;
  const cos = exact ? Math.round(Math.cos(radians)) : Math.cos(radians);
  const sin = exact ? Math.round(Math.sin(radians)) : Math.sin(radians);
  return [cos, sin, -sin, cos, 0, 0];
}

/** `inner` acts on a point first. */
export function multiply(outer: Affine, inner: Affine): Affine {
  if (inner === IDENTITY) return outer;
  if (outer === IDENTITY) return inner;
  return [
    outer[0] * inner[0] + outer[2] * inner[1],
    outer[1] * inner[0] + outer[3] * inner[1],
    outer[0] * inner[2] + outer[2] * inner[3],
    outer[1] * inner[2] + outer[3] * inner[3],
    outer[0] * inner[4] + outer[2] * inner[5] + outer[4],
    outer[1] * inner[4] + outer[3] * inner[5] + outer[5],
  ];
}

/** The product of a list in SVG's order: the last acts on a point first. */
export function compose(...transforms: Affine[]): Affine {
  return transforms.reduce(multiply, IDENTITY);
}

/** Undefined for a transform that flattens the plane. */
export function invert([a, b, c, d, e, f]: Affine): Affine | undefined {
  const scale = 1 / (a * d - b * c);
  if (!Number.isFinite(scale)) return undefined;
  return [d * scale, -b * scale, -c * scale, a * scale, (c * f - d * e) * scale, (b * e - a * f) * scale];
}

export function transformPoint(transform: Affine, x: number, y: number): Point {
  return {
    x: transform[0] * x + transform[2] * y + transform[4],
    y: transform[1] * x + transform[3] * y + transform[5],
  };
}

/** The lengths that the unit vectors along x and y come to have. */
export function scalesOf(transform: Affine): Point {
  return { x: Math.hypot(transform[0], transform[1]), y: Math.hypot(transform[2], transform[3]) };
}

/** Whether upright rectangles stay upright. */
export function keepsAxes(transform: Affine): boolean {
  return (transform[1] === 0 && transform[2] === 0) || (transform[0] === 0 && transform[3] === 0);
}
