import { Cap, Join } from './shared/stroke-ends.js';

export { Cap, Join };

/** Stroke parameters in path units, already made safe: every number is finite. */
export class StrokeStyle {
  /** Zero or less draws nothing. */
  width = 1;
  cap = Cap.Butt;
  join = Join.Miter;
  /** At least 1. */
  miterLimit = 4;
  /** An even number of lengths with a positive sum, none negative; or empty for a solid line. Replaced, never edited. */
  dashes: readonly number[] = [];
  dashPhase = 0;
  dashPhaseReset = false;
}

/** How far a stroke can reach beyond its centre line. */
export function strokeReach({ width, cap, join, miterLimit }: StrokeStyle): number {
  const corner = join === Join.Miter ? miterLimit : join === Join.MiterClip ? Math.hypot(1, miterLimit) : 1;
  return (Math.max(0, width) / 2) * Math.max(cap === Cap.Square ? Math.SQRT2 : 1, corner);
}
