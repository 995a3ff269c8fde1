// What the general pipeline knows about a draw. A form such as (ux, uy, u0) is linear in a pixel's column and row.

/** Followed by two slots the size of a `Sampler`: the paint's `Gradient` or `Sampler`, and then the image's. */
@unmanaged
export class GeneralShader {
  /** A colour paint, premultiplied. */
  red: f32;
  green: f32;
  blue: f32;
  alpha: f32;
  /** The colour transform. */
  scales: v128;
  biases: v128;
  /** The surface's format, as in `PixelRows`. */
  maxima: u32;
  missing: u32;
  /** For integer arithmetic, the stored pixel that is painted, or that multiplies the sampled ones. */
  tint: u32;
  traits: u8;
  arithmetic: u8;
  paintType: u8;
  imageUse: u8;
  blend: u8;
  /** A set of `ShaderFlags`. */
  flags: u8;
}

/** An image, and how the surface maps onto it: to (u / w, v / w), where pixel centres are at halves. */
@unmanaged
export class Sampler {
  ux: f32;
  uy: f32;
  u0: f32;
  vx: f32;
  vy: f32;
  v0: f32;
  wx: f32;
  wy: f32;
  w0: f32;
  pixels: usize;
  stride: u32;
  maxima: u32;
  /** The colour around the image, premultiplied and in its space. */
  fillRed: f32;
  fillGreen: f32;
  fillBlue: f32;
  fillAlpha: f32;
  /** The same as premultiplied bytes. */
  fill: u32;
  width: u16;
  height: u16;
  /** Whether pixels are still to be multiplied by their alpha. */
  straight: bool;
  tiling: u8;
  filter: u8;
  mapping: u8;
  /** Whether to average over each pixel's footprint, where a prefilter cannot suit the whole image. */
  supersamples: bool;
}

/** A gradient's offset is t + |(u, v)|, or for a cone as `twoCircleOffset` finds it. */
@unmanaged
export class Gradient {
  tx: f32;
  ty: f32;
  t0: f32;
  ux: f32;
  uy: f32;
  u0: f32;
  vx: f32;
  vy: f32;
  v0: f32;
  /** For a cone, with lengths in the units of u and v: the radius at offset 0, and what it gains by offset 1. */
  firstRadius: f32;
  growth: f32;
  /** The square of the growth, less that of the distance between the centres. */
  curvature: f32;
  segments: usize;
  segmentCount: u32;
  spread: u8;
  /** Whether colours are still to be multiplied by their alpha. */
  straight: bool;
  cone: bool;
}

/** A gradient from one stop to the next. */
@unmanaged
export class RampSegment {
  colour: v128;
  /** The change in colour for each unit of offset. */
  slope: v128;
  offset: f32;
}

/** The arguments of the kernel that shrinks an image's columns, and writes them as premultiplied rows. */
@unmanaged
export class Shrinking {
  /** Source rows to a shrunk one. */
  spacing: f64;
  /** Source rows from the tent's foot to its peak, and how much it rises from one of them to the next. */
  radius: f64;
  step: i32;
  source: usize;
  sourceStride: u32;
  target: usize;
  targetStride: u32;
  columns: u32;
  length: i32;
  shrunkLength: u32;
  straight: bool;
  /** Whether a column's ends meet. Otherwise they are mirrored. */
  wraps: bool;
}
