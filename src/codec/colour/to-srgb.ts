/** Pixels in some colour space in, sRGB out, in place. What lies beyond sRGB is clipped, and alpha is kept. */
import type { RgbaImage } from '../rgba-image.js';
import { invert, type Matrix, multiply } from './matrix.js';
import { type ColourSpace, primariesOf, SRGB_CHROMATICITIES, srgbCurve, type ToneCurve } from './space.js';

const LEVELS = 256;
/** Steps of linear light. Near black, where sRGB is steepest, one is a fifth of a level. */
const STEPS = 1 << 14;

interface Srgb {
  readonly fromXyz: Matrix;
  /** By level, the least light that rounds to it. */
  readonly thresholds: Float64Array;
  readonly levelByStep: Uint8Array;
}

/** Made for the first image that states a space. */
let srgb: Srgb | undefined;

export function convertToSrgb(image: RgbaImage, space: ColourSpace | undefined): RgbaImage {
  if (space === undefined) return image;
  const { fromXyz, thresholds, levelByStep } = (srgb ??= tabulateSrgb());
  const mix = multiply(fromXyz, space.primaries);
  const lights = space.curves.map(lightByLevel);
  if (!isWithinALevelOfSrgb(lights, mix, thresholds)) convertPixels(image.data, lights, mix, levelByStep);
  return image;
}

function tabulateSrgb(): Srgb {
  const thresholds = new Float64Array(LEVELS);
  const levelByStep = new Uint8Array(STEPS + 1);
  for (let level = 1; level < LEVELS; level++) {
    thresholds[level] = srgbCurve((level - 0.5) / 255);
    levelByStep.fill(level, Math.ceil(thresholds[level] * STEPS));
  }
  return { fromXyz: invert(primariesOf(SRGB_CHROMATICITIES)), thresholds, levelByStep };
}

function lightByLevel(curve: ToneCurve): Float64Array {
  const lights = new Float64Array(LEVELS);
  for (let level = 0; level < LEVELS; level++) lights[level] = Math.min(Math.max(curve(level / 255) || 0, 0), 1);
  return lights;
}

/** Holds for every colour, since a channel strays furthest when each of the other two is dark or full. */
function isWithinALevelOfSrgb(lights: Float64Array[], mix: Matrix, thresholds: Float64Array): boolean {
  return lights.every((light, channel) => {
    const [a, b] = mix.filter((_, other) => other !== channel).map((primary) => primary[channel]);
    const [least, most] = [Math.min(a, 0) + Math.min(b, 0), Math.max(a, 0) + Math.max(b, 0)];
    const gain = mix[channel][channel];
    for (let level = 0; level < LEVELS; level++) {
      if (level >= 2 && gain * light[level] + least < thresholds[level - 1]) return false;
      if (level + 2 < LEVELS && gain * light[level] + most >= thresholds[level + 2]) return false;
    }
    return true;
  });
}

function convertPixels(data: Uint8Array, [reds, greens, blues]: Float64Array[], mix: Matrix, levels: Uint8Array): void {
  const [rr, rg, rb, gr, gg, gb, br, bg, bb] = mix.flat().map((share) => share * STEPS);
  for (let at = 0; at < data.length; at += 4) {
    const red = reds[data[at]];
    const green = greens[data[at + 1]];
    const blue = blues[data[at + 2]];
    data[at] = levels[nearestStep(rr * red + gr * green + br * blue)];
    data[at + 1] = levels[nearestStep(rg * red + gg * green + bg * blue)];
    data[at + 2] = levels[nearestStep(rb * red + gb * green + bb * blue)];
  }
}

function nearestStep(steps: number): number {
  const step = (steps + 0.5) | 0;
  return step < 0 ? 0 : step > STEPS ? STEPS : step;
}
