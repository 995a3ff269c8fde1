// Arithmetic on four floats at once.
import { previous } from '../../kernels/device/vectors';

export type Lanes = v128;

export function all(value: f32): Lanes {
  return f32x4.splat(value);
}

export function add(a: Lanes, b: Lanes): Lanes {
  return f32x4.add(a, b);
}

export function sub(a: Lanes, b: Lanes): Lanes {
  return f32x4.sub(a, b);
}

export function mul(a: Lanes, b: Lanes): Lanes {
  return f32x4.mul(a, b);
}

/** a b + c */
export function mulAdd(a: Lanes, b: Lanes, c: Lanes): Lanes {
  return add(mul(a, b), c);
}

export function dots(ax: Lanes, ay: Lanes, bx: Lanes, by: Lanes): Lanes {
  return add(mul(ax, bx), mul(ay, by));
}

export function crosses(ax: Lanes, ay: Lanes, bx: Lanes, by: Lanes): Lanes {
  return sub(mul(ax, by), mul(ay, bx));
}

/** For floats of which at most one is negative, since those sort as their bits do. */
export function greater(a: Lanes, b: Lanes): Lanes {
  return i32x4.max_s(a, b);
}

export function lesser(a: Lanes, b: Lanes): Lanes {
  return i32x4.min_s(a, b);
}

/** Within 0..1. NaN becomes one of the two. */
export function saturated(a: Lanes): Lanes {
  return lesser(greater(a, all(0)), all(1));
}

/** The size of `size`, with the sign of `sign`. */
export function withSign(size: Lanes, sign: Lanes): Lanes {
  return v128.bitselect(sign, size, all(-0.0));
}

/** Each lane plus those before it. */
export function runningSums(a: Lanes): Lanes {
  const pairs = add(a, previous(all(0), a));
  return add(pairs, v128.shuffle<u32>(all(0), pairs, 2, 3, 4, 5));
}
