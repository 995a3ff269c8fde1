// OpenVG's path format, for the host and the WebAssembly alike.

/** A segment command, without its lowest bit, which is set where the coordinates are relative. */
export enum Segment {
  Close,
  Move,
  Line,
  HorizontalLine,
  VerticalLine,
  Quad,
  Cubic,
  SmoothQuad,
  SmoothCubic,
  SmallAnticlockwiseArc,
  SmallClockwiseArc,
  LargeAnticlockwiseArc,
  LargeClockwiseArc,
}

/** In OpenVG's order, and then the doubles of a path that is not OpenVG's own. */
export enum Datatype {
  Int8,
  Int16,
  Int32,
  Float,
  Double,
}

/** The most points that one path may become. */
export const MAX_POINTS = 1 << 24;
