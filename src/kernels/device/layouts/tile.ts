// What painting a tile reads and keeps.

@unmanaged
export class Draw {
  /** For the solid pipeline, the R, G, B and A bytes that a covered pixel moves towards. */
  colour: u32;
  /** How far it moves, in 1/256 for each of 16 samples. For a ramp, the least of its colours'. */
  opacity: u16;
  pipeline: u8;
  flags: u8;
  /** The address of whatever else the pipeline needs. */
  shader: usize;
  /** The address of a `Clip`, if the flags say that it has one. */
  clip: usize;
}

/** A gradient as three linear forms of a pixel's column and row. Its ramp index is t, or t + |(u, v)| if radial. */
@unmanaged
export class RampShader {
  tx: f32;
  ty: f32;
  t0: f32;
  ux: f32;
  uy: f32;
  u0: f32;
  /** The axes are turned so that v does not change along a row. */
  vy: f32;
  v0: f32;
  /** R, G, B, A bytes in the surface's colour space: premultiplied, unless the draw's flags say otherwise. */
  ramp: usize;
  lastIndex: u32;
  spread: u32;
}

/** The arguments of a launch, which each thread copies to the start of its LMB and goes on to work in. */
@unmanaged
export class Tile {
  edgeTableJob: usize;
  tables: usize;
  draws: usize;
  /** The address that the surface's pixel (0, 0) has, or would have if the region held it. */
  pixels: usize;
  stride: usize;
  packed565: bool;
  /** Whether the format is a 565 one. An image holds such pixels unpacked. */
  rounds565: bool;
  /** Whether the batch starts from `clearColour`, rather than from the surface. */
  clears: bool;
  exact: bool;
  sampleShift: u8;
  clearColour: u32;
  firstStrip: u32;
  regionLeft: u32;
  regionRight: u32;
  columns: u32;
  tilesPerStrip: u32;

  // LMB offsets, which the prologue turns into addresses; and their sizes.
  edgeTableWorkspace: usize;
  drawBuffer: usize;
  /** Followed by room for a `Clip`. */
  stencil: usize;
  shaderBuffer: usize;
  /** How many columns each of the general pipeline's stages holds. They follow its shader. */
  stageColumns: u32;
  runBuffer: usize;
  runBufferBytes: usize;
  plotBuffer: usize;
  plotBufferBytes: usize;
  /** Followed by a column for each block, which stands for it while it is uniform. */
  colours: usize;
  /** A pixel for each block, which stands for it while it is plain. */
  plainPixels: usize;
  blockStates: usize;
  /** A vector for each column: coverage while a draw is painted, and rows on their way to and from the surface. */
  scratch: usize;
  /** A bit for each column in which a wide draw has flags. Zero between draws. */
  touched: usize;
  /** The running winding numbers, then each column's flags, all as bit planes. Zero between draws. */
  flags: usize;
  flagBytes: usize;

  // The tile in hand. An origin is the address that column 0 of the surface would have.
  strip: u32;
  left: u32;
  right: u32;
  colourOrigin: usize;
  uniformOrigin: usize;
  plainOrigin: usize;
  blockStateOrigin: usize;
  touchedOrigin: usize;
}
