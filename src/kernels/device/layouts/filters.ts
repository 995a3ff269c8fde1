// The arguments of the image filters' kernels, and the tables that they find in the GMB.

/** What pixels in memory mean. The last three fields are as in `PixelRows`. */
@unmanaged
export class Encoding {
  storage: u32;
  traits: u32;
  maxima: u32;
  missing: u32;
}

/** Rows of pixels. It follows their `Encoding`. */
@unmanaged
export class PlaneRows {
  start: usize;
  stride: u32;
  width: i32;
  height: i32;
}

/**
 * The arguments of `mapPixels`. They are followed by its source, second source and target, each an `Encoding` and
 * `PlaneRows`, and then by the encodings of the operands, of the result, and of the result when it meets a channel mask.
 */
@unmanaged
export class PixelMap {
  /** The colour outside the source, in the operands' encoding. Only a plain copy, with no mask, may reach it. */
  fillRed: f32;
  fillGreen: f32;
  fillBlue: f32;
  fillAlpha: f32;
  /** The source pixel that lies under the target's first. */
  x: i32;
  y: i32;
  tiling: u32;
  operation: u32;
  /** The operation's parameters, in the GMB. */
  table: usize;
  /** Bit `c` is set if the target keeps its channel `c`. */
  keptChannels: u32;
  rowsPerItem: u32;
  /** The most pixels that the buffers hold: a multiple of 4. */
  runLength: i32;
  /** Offsets in the LMB. */
  input: usize;
  stage: usize;
  spare: usize;
  output: usize;
}

/**
 * The arguments of `combineRows` and `resampleRows`. Along the axis that they resample, target position `n` takes tap
 * set `n % phases`, from source position `floor(n * step / phases)`.
 */
@unmanaged
export class Combination {
  source: usize;
  sourceStride: u32;
  target: usize;
  targetStride: u32;
  rowBytes: u32;
  height: u32;
  rowsPerItem: u32;
  combining: u32;
  step: u32;
  phases: u32;
  /** In the GMB. */
  taps: usize;
  tapsPerSet: u32;
  bias: f32;
  /** The most pixels that `resampleRows` makes at once, and the most that it reads for them. */
  runLength: u32;
  sourceRunLength: u32;
}

@unmanaged
export class Tap {
  /** In bytes, from the source position. */
  offset: u32;
  /** For `Combining.FixedSum`, negated Q15, which reaches 1. */
  fixedWeight: i32;
  weight: f32;
}

@unmanaged
export class Displacement {
  scaleX: f32;
  scaleY: f32;
  channelX: u32;
  channelY: u32;
}

/** Lengths are in pixels. */
@unmanaged
export class Lighting {
  type: u32;
  surfaceScale: f32;
  specularExponent: f32;
  /** The light's colour, times the surface's constant. */
  red: f32;
  green: f32;
  blue: f32;
  /** Where the light is; or, if it is distant, a unit vector towards it. */
  x: f32;
  y: f32;
  z: f32;
  /** The unit vector along which a spot light shines. */
  aimX: f32;
  aimY: f32;
  aimZ: f32;
  focus: f32;
  coneCosine: f32;
}

/**
 * Lengths are in lattice cells of the first octave. It is followed by the lattice's permutation, a byte an entry, and
 * then by each entry's gradients: a vector of the four channels' x, and one of their y.
 */
@unmanaged
export class Noise {
  /** Of the first pixel. */
  x: f64;
  y: f64;
  stepX: f64;
  stepY: f64;
  /** A stitched lattice goes back by its period on reaching the wrap. A period of 0 leaves it whole. */
  wrapX: i32;
  wrapY: i32;
  periodX: i32;
  periodY: i32;
  octaves: u32;
  fractal: bool;
}
