// Stands in for png.ts in a browser, which has no synchronous deflate.

export function encodePng(): never {
  throw new Error('toPng needs Node. In a browser, put toRgba() on a canvas and call its toBlob');
}
