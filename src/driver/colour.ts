// Single colours on the host: OpenVG's gamma curves (section 3.4.2), and a colour as a format would hold it.
import type { PixelFormat } from './pixel-format.js';

export function toLinear(channel: number): number {
  return channel <= 0.03928 ? channel / 12.92 : ((channel + 0.0556) / 1.0556) ** 2.4;
}

export function toSrgb(channel: number): number {
  return channel <= 0.00304 ? 12.92 * channel : 1.0556 * channel ** (1 / 2.4) - 0.0556;
}

/** The luminance of an sRGB colour, in the format's space. */
export function luminanceIn(format: PixelFormat, red: number, green: number, blue: number): number {
  const light = 0.2126 * toLinear(red) + 0.7152 * toLinear(green) + 0.0722 * toLinear(blue);
  return format.linear ? light : toSrgb(light);
}

function storedByte(value: number, depth: number): number {
  if (depth === 0) return 255;
  const most = (1 << depth) - 1;
  return Math.round((Math.round(value * most) * 255) / most);
}

/** Straight sRGBA within 0..1, as the word that a raster stores for it: red in the low byte. It is signed. */
export function storedColour(format: PixelFormat, red: number, green: number, blue: number, alpha: number): number {
  if (format.luminance) {
    red = green = blue = luminanceIn(format, red, green, blue);
  } else if (format.linear) {
    red = toLinear(red);
    green = toLinear(green);
    blue = toLinear(blue);
  }
  const { depths } = format;
  const weight = format.premultiplied ? alpha : 1;
  const low = storedByte(red * weight, depths[0]) | (storedByte(green * weight, depths[1]) << 8);
  return low | (storedByte(blue * weight, depths[2]) << 16) | (storedByte(alpha, depths[3]) << 24);
}

/** As `bytesWord` gives it. */
export const TRANSPARENT = 0;

/** Four channels within 0..1, as the nearest bytes: red in the low one. */
export function bytesWord(red: number, green: number, blue: number, alpha: number): number {
  return (255 * red + 0.5) | ((255 * green + 0.5) << 8) | ((255 * blue + 0.5) << 16) | ((255 * alpha + 0.5) << 24);
}
