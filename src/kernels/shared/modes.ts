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
}

export enum Spread {
  Pad,
  Repeat,
  Reflect,
}
