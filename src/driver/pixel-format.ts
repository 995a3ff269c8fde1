// Every VGImageFormat (section 10.2), described by its channels.
import { FormatTrait } from '../kernels/shared/pixels.js';

/** A number for each of red, green, blue and alpha. */
export type PerChannel = readonly [number, number, number, number];

export interface PixelFormat {
  /** The VGImageFormat value. */
  readonly code: number;
  readonly bitsPerPixel: number;
  /** In linear light, rather than sRGB. */
  readonly linear: boolean;
  readonly premultiplied: boolean;
  /** It has alpha, and is not premultiplied. */
  readonly straight: boolean;
  /** Red, green and blue are one channel. */
  readonly luminance: boolean;
  readonly hasAlpha: boolean;
  /** False for the alpha-only formats, which read as white. */
  readonly hasColour: boolean;
  /** Bits in each channel: 0 for a missing one, which reads as 1. */
  readonly depths: PerChannel;
  /** The rest is the same in the form that kernels take: see `PixelRows`. */
  readonly traits: number;
  readonly maxima: number;
  readonly missing: number;
  readonly shifts: number;
}

const { Linear, Premultiplied, Luminance } = FormatTrait;
const ALPHA_FIRST = 1 << 6;
const BLUE_FIRST = 1 << 7;

/** Size, depths and traits of the formats in RGBA order, by code. */
const BASE_FORMATS: readonly (readonly [number, PerChannel, number])[] = [
  [32, [8, 8, 8, 0], 0],
  [32, [8, 8, 8, 8], 0],
  [32, [8, 8, 8, 8], Premultiplied],
  [16, [5, 6, 5, 0], 0],
  [16, [5, 5, 5, 1], 0],
  [16, [4, 4, 4, 4], 0],
  [8, [8, 8, 8, 0], Luminance],
  [32, [8, 8, 8, 0], Linear],
  [32, [8, 8, 8, 8], Linear],
  [32, [8, 8, 8, 8], Linear | Premultiplied],
  [8, [8, 8, 8, 0], Linear | Luminance],
  [8, [0, 0, 0, 8], Linear],
  [1, [1, 1, 1, 0], Linear | Luminance],
  [1, [0, 0, 0, 1], Linear],
  [4, [0, 0, 0, 4], Linear],
];

/** A byte for each channel, red lowest: the order of a stored pixel. */
function channelWord(bytes: readonly number[]): number {
  return (bytes[0] | (bytes[1] << 8) | (bytes[2] << 16) | (bytes[3] << 24)) >>> 0;
}

function channelShifts(order: number, bits: number, [red, green, blue]: PerChannel): PerChannel {
  if (bits <= 8) return [0, 0, 0, 0];
  const colourBits = red + green + blue;
  const low = order & ALPHA_FIRST ? 0 : bits - colourBits;
  const high = low + red + green;
  const alpha = order & ALPHA_FIRST ? colourBits : 0;
  return order & BLUE_FIRST ? [low, low + red, high, alpha] : [high, low + red, low, alpha];
}

function describe(code: number, bitsPerPixel: number, depths: PerChannel, traits: number): PixelFormat {
  return {
    code,
    bitsPerPixel,
    linear: (traits & Linear) !== 0,
    premultiplied: (traits & Premultiplied) !== 0,
    straight: depths[3] > 0 && (traits & Premultiplied) === 0,
    luminance: (traits & Luminance) !== 0,
    hasAlpha: depths[3] > 0,
    hasColour: depths[0] > 0,
    depths,
    traits,
    maxima: channelWord(depths.map((depth) => 2 ** (depth || 8) - 1)),
    missing: channelWord(depths.map((depth) => (depth === 0 ? 255 : 0))),
    shifts: channelWord(channelShifts(code, bitsPerPixel, depths)),
  };
}

function channelOrders(bits: number, depths: PerChannel): number[] {
  if (bits <= 8) return [0];
  return bits === 16 && depths[3] === 0 ? [0, BLUE_FIRST] : [0, ALPHA_FIRST, BLUE_FIRST, ALPHA_FIRST | BLUE_FIRST];
}

export const PIXEL_FORMATS: readonly PixelFormat[] = BASE_FORMATS.flatMap(([bits, depths, traits], base) =>
  channelOrders(bits, depths).map((order) => describe(base | order, bits, depths, traits)),
);

/** Black and white, with the step half way up sRGB rather than linear light. EGL has it, but no image does. */
export const SRGB_BW_1 = describe(BASE_FORMATS.length, 1, [1, 1, 1, 0], Luminance);

const BY_CODE = new Map(PIXEL_FORMATS.map((format) => [format.code, format]));

/** The format with this VGImageFormat value, if there is one. */
export function pixelFormat(code: number): PixelFormat | undefined {
  return BY_CODE.get(code);
}

const PREMULTIPLIED = PIXEL_FORMATS.filter(({ code, premultiplied }) => premultiplied && code < ALPHA_FIRST);

export function premultipliedFormat(linear: boolean): PixelFormat {
  return PREMULTIPLIED[Number(linear)];
}
