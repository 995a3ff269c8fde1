/** An RGB colour space, as a tone curve for each channel and a matrix. */
import { apply, invert, type Matrix, multiply, scaleColumns, type Vector } from './matrix.js';

/** A stored value in, linear light out, both from 0 to 1. */
export type ToneCurve = (stored: number) => number;

export interface ColourSpace {
  readonly curves: readonly ToneCurve[];
  /** Red, green and blue in CIE XYZ under D50, as ICC profiles state them. */
  readonly primaries: Matrix;
}

const D50: Vector = [0.9642, 1, 0.8249];
/** From XYZ to Bradford's cone responses, in which ICC profiles exchange one white for another. */
const TO_CONES: Matrix = [
  [0.8951, -0.7502, 0.0389],
  [0.2664, 1.7135, -0.0685],
  [-0.1614, 0.0367, 1.0296],
];

/** Takes CIE x and y of white, red, green and blue. */
export function primariesOf(chromaticities: readonly number[]): Matrix {
  const [white, ...corners] = [0, 2, 4, 6].map((at) => {
    const [x, y] = chromaticities.slice(at);
    return [x, y, 1 - x - y];
  });
  // The adaptation also brings white to a luminance of 1.
  const cones = apply(TO_CONES, white);
  const gains = apply(TO_CONES, D50).map((response, i) => response / cones[i]);
  const adaptation = multiply(scaleColumns(invert(TO_CONES), gains), TO_CONES);
  return multiply(adaptation, scaleColumns(corners, apply(invert(corners), white)));
}

export const SRGB_CHROMATICITIES = [0.3127, 0.329, 0.64, 0.33, 0.3, 0.6, 0.15, 0.06];

/** A space with one curve for all channels. By default its greys, like its colours, are those of sRGB. */
export function spaceWithCurve(curve: ToneCurve, chromaticities = SRGB_CHROMATICITIES): ColourSpace {
  return { curves: [curve, curve, curve], primaries: primariesOf(chromaticities) };
}

/** As ICC profiles have it. OpenVG's own curve, in the driver, has other constants. */
export const srgbCurve: ToneCurve = (stored) =>
  stored <= 0.04045 ? stored / 12.92 : ((stored + 0.055) / 1.055) ** 2.4;
