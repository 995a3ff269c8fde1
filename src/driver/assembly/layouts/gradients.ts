// What shading with a gradient reads and keeps.

/** Paint space's x and y, at the centre of the pixel in a column and a row. */
@unmanaged
export class PaintSpace {
  xPerColumn: f64;
  yPerColumn: f64;
  xPerRow: f64;
  yPerRow: f64;
  x0: f64;
  y0: f64;
}

/** A gradient in paint space. Its function is t + |(u, v)|, of three linear forms. For a linear one, u and v are 0. */
@unmanaged
export class GradientRecord {
  tPerX: f64;
  tPerY: f64;
  uPerX: f64;
  uPerY: f64;
  vPerX: f64;
  vPerY: f64;
  t0: f64;
  u0: f64;
  v0: f64;
  /** The farthest that the function takes to rise by 1. It is 0 where the function is 1 everywhere. */
  length: f64;
  /** The entries of a ramp that keep neighbours within one 8-bit level. */
  smoothEntries: f32;
  // The ramp that it was last drawn with, if `rampKey` is not 0.
  rampKey: u32;
  ramp: usize;
  leastAlpha: u8;
  radial: bool;
  /** Set if the function is not of that form. Then it has no ramp, and all the rest is as `Gradient` has it. */
  cone: bool;
  firstRadius: f32;
  growth: f32;
  curvature: f32;
}
