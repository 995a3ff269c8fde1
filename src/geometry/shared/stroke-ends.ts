// How strokes end and meet, for the host and the WebAssembly alike.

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
