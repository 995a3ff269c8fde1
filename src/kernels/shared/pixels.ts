// What the driver tells the kernels about pixel formats and conversions.

/** Flags that say what a format's channels mean. */
export enum FormatTrait {
  Linear = 1,
  Premultiplied = 2,
  Luminance = 4,
}

/** The work that takes a stored pixel from one format to another. All but the last are integer shortcuts for it. */
export enum Recolouring {
  None,
  ClampToAlpha,
  Premultiply,
  Unpremultiply,
  GeneralUnlessOpaque,
  General,
}

/** How an image is read between its pixels. A value is the number of pixels that it weighs along each axis. */
export enum Filter {
  Nearest = 1,
  Bilinear = 2,
  Bicubic = 4,
}

/** How a sampler's transform maps the surface onto its image. Each is a shortcut for the next. */
export enum Mapping {
  WholePixels,
  /** Not turned, not much shrunk, and padded. */
  Upright,
  Affine,
  Projective,
}

/** The arithmetic of the general pipeline. The driver picks one for a whole draw, so tiling cannot change a pixel. */
export enum Arithmetic {
  Floats,
  /** Premultiplied bytes. */
  Bytes,
  /** One colour over a surface of straight bytes. */
  StraightBytes,
}

/** Each column of the general pipeline's workspace holds two sets of eight colours, as floats. */
export const STAGE_COLUMN_BYTES = 128;

/** What a draw does with its image: `ImageMode`, and the case of having none. */
export enum ImageUse {
  Normal,
  Multiply,
  Stencil,
  None,
}

export enum ShaderFlags {
  /** The source, before blending, is in linear light. */
  LinearSource = 1,
  /** The source has to be transformed, or brought to the surface's colour space. */
  AdaptsSource = 2,
  /** Coverage is mixed in linear light, though the surface is sRGB. */
  MixesInLinear = 4,
}

/** The shrunk rows that one work item of the prefilter makes: as many as a vector has pixels. */
export const SHRINK_BAND = 4;
/** The height of its tent, in fixed point. */
export const TENT_PEAK = 1 << 28;
