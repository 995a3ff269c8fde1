// Enumerations that the driver writes and the kernels read. Each is in OpenVG's order.

export enum FillRule {
  EvenOdd,
  NonZero,
}

/** 1, 8 and 16 samples a pixel. */
export enum Quality {
  Aliased,
  Faster,
  Better,
}

export enum PaintType {
  Colour,
  LinearGradient,
  RadialGradient,
  Pattern,
}

export enum Spread {
  Pad,
  Repeat,
  Reflect,
}

export enum Tiling {
  Fill,
  Pad,
  Repeat,
  Reflect,
}

export enum ImageMode {
  Normal,
  Multiply,
  Stencil,
}

/** The nearest pixel, bilinear interpolation, and that with a prefilter for shrinking. */
export enum ImageQuality {
  Nearest,
  Faster,
  Better,
}

/** OpenVG's ten, those of KHR_advanced_blending, and those of CSS that it lacks. */
export enum Blend {
  Src,
  SrcOver,
  DstOver,
  SrcIn,
  DstIn,
  Multiply,
  Screen,
  Darken,
  Lighten,
  Additive,
  Overlay,
  HardLight,
  SoftLightSvg,
  SoftLight,
  ColourDodge,
  ColourBurn,
  Difference,
  Subtract,
  Invert,
  Exclusion,
  LinearDodge,
  LinearBurn,
  VividLight,
  LinearLight,
  PinLight,
  HardMix,
  Clear,
  Dst,
  SrcOut,
  DstOut,
  SrcAtop,
  DstAtop,
  Xor,
  Hue,
  Saturation,
  Colour,
  Luminosity,
  ColourDodgeCss,
  ColourBurnCss,
}
