export interface PixelFormat {
  /** The VGImageFormat value. */
  readonly code: number;
  readonly bitsPerPixel: number;
}

/** The format with this VGImageFormat value, if there is one. */
export declare function pixelFormat(code: number): PixelFormat | undefined;
