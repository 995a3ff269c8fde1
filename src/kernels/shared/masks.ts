// What the driver and the mask kernels agree on.

/** A mask has a byte for each pixel. It is stored strip by strip and then column by column, as tiles read it. */
export const MASK_COLUMN_BYTES = 8;

/** In OpenVG's order. */
export enum MaskOperation {
  Clear,
  Fill,
  Set,
  Union,
  Intersect,
  Subtract,
}

/** Where the values that are combined with a mask come from. */
export enum MaskSource {
  Constant,
  Mask,
  Image,
}
