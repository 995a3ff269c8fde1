// Chapter 12 in doubles, and images to try the filters on.
import { type Context, VG, type VGImage } from '../../../src/index.js';
import { type ModelFormat, modelFormat, noise, type Rgba } from '../../support/colour-model.js';

export const FILTER_FORMATS = [VG.sRGBA_8888, VG.sRGBA_8888_PRE, VG.lRGBA_8888, VG.lRGBA_8888_PRE].map(modelFormat);
export const TILINGS = [VG.TILE_FILL, VG.TILE_PAD, VG.TILE_REPEAT, VG.TILE_REFLECT];
export const FILL: Rgba = [0.9, 0.3, 0.6, 0.7];

export function useFormat(vg: Context, { linear, premultiplied }: ModelFormat) {
  vg.seti(VG.FILTER_FORMAT_LINEAR, linear ? VG.TRUE : VG.FALSE);
  vg.seti(VG.FILTER_FORMAT_PREMULTIPLIED, premultiplied ? VG.TRUE : VG.FALSE);
  vg.setfv(VG.TILE_FILL_COLOR, FILL);
}

/** A straight colour as the channels that a filter sees. */
function normalised(colour: Rgba, fromLinear: boolean, working: ModelFormat) {
  const converted = working.converted(colour, fromLinear);
  return converted.map((value, i) => (working.premultiplied && i < 3 ? value * converted[3] : value));
}

/** A filter's result as a straight colour in the target's space. */
export function settled(channels: number[], working: ModelFormat, target: ModelFormat): Rgba {
  const [r, g, b, a] = channels.map((value) => Math.min(Math.max(value, 0), 1));
  const colour = [r, g, b].map((value) => (working.premultiplied ? Math.min(value, a) / (a || 1) : value));
  return target.converted([...colour, a] as Rgba, working.linear);
}

function tiled(index: number, side: number, tiling: number) {
  if (tiling === VG.TILE_PAD) return Math.min(Math.max(index, 0), side - 1);
  const phase = ((index % (2 * side)) + 2 * side) % (2 * side);
  return tiling === VG.TILE_REFLECT && phase >= side ? 2 * side - 1 - phase : phase % side;
}

export class TestImage {
  readonly handle: VGImage;
  readonly format: ModelFormat;

  /** It starts as noise, or as `bytes`. */
  constructor(
    private readonly vg: Context,
    code: number,
    readonly width: number,
    readonly height: number,
    bytes = noise(4 * width * height, code + width),
  ) {
    this.format = modelFormat(code);
    this.handle = vg.createImage(code as never, width, height, VG.IMAGE_QUALITY_FASTER);
    vg.imageSubData(this.handle, bytes, 4 * width, code as never, 0, 0, width, height);
  }

  words(): number[] {
    const { width, height, format } = this;
    const bytes = new Uint8Array(4 * width * height);
    this.vg.getImageSubData(this.handle, bytes, 4 * width, format.code as never, 0, 0, width, height);
    return Array.from({ length: width * height }, (_, i) => format.wordAt(bytes, 4 * (i - (i % width)), i % width));
  }

  /** Its pixels as a filter sees them. */
  sampler(working: ModelFormat, tiling: number = VG.TILE_PAD) {
    const { width, height, format } = this;
    const pixels = this.words().map((word) => normalised(format.straight(word), format.linear, working));
    const fill = normalised(FILL, false, working);
    return (x: number, y: number) => {
      if (tiling === VG.TILE_FILL && (x < 0 || y < 0 || x >= width || y >= height)) return fill;
      return pixels[tiled(y, height, tiling) * width + tiled(x, width, tiling)];
    };
  }

  /** The most levels by which it differs from a filter's unclamped result. */
  errorFrom(working: ModelFormat, result: (x: number, y: number) => number[]): number {
    const { width, format } = this;
    return this.words().reduce((worst, word, i) => {
      const wanted = settled(result(i % width, Math.floor(i / width)), working, format);
      return Math.max(worst, format.error(word, wanted));
    }, 0);
  }
}

/** The sum of `weight(i, j)` times `pixel(i, j)` over a grid, channel by channel. */
export function weighted(
  width: number,
  height: number,
  weight: (i: number, j: number) => number,
  pixel: (i: number, j: number) => number[],
) {
  const sums = [0, 0, 0, 0];
  for (let i = 0; i < width; i++) {
    for (let j = 0; j < height; j++) pixel(i, j).forEach((value, channel) => (sums[channel] += weight(i, j) * value));
  }
  return sums;
}
