/** In OpenVG's order. */
export enum Cap {
  Butt,
  Round,
  Square,
}

/** In OpenVG's order. */
export enum Join {
  Miter,
  Round,
  Bevel,
  /** A miter that is cut off at the limit, rather than bevelled. */
  MiterClip,
}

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
