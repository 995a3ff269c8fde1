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
  General,
}
