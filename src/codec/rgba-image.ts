/** The picture that every codec reads or writes. */
export interface RgbaImage {
  readonly width: number;
  readonly height: number;
  /** Red, green, blue and straight alpha, a byte each, top row first. */
  readonly data: Uint8Array;
}

/** A file's bytes in, its picture out. */
export type Decode = (file: Buffer) => RgbaImage;
