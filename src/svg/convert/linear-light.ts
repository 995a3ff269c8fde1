// `color-interpolation: linearRGB` on a gradient. Ramps mix in sRGB, so stops are added until they follow the curve.
import { toLinear, toSrgb } from '../../driver/colour.js';
import type { Colour, ColourStop } from '../../scene/paint.js';

const MOST_ERROR = 1 / 255;
const MOST_HALVINGS = 8;

export function mixedInLinearLight(stops: readonly ColourStop[]): ColourStop[] {
  return stops.flatMap((stop, i) => (i === 0 ? [stop] : [...between(stops[i - 1], stop, MOST_HALVINGS), stop]));
}

function between(from: ColourStop, to: ColourStop, halvings: number): ColourStop[] {
  const [a, b] = [from.colour, to.colour];
  const mixed = (i: number): number => toSrgb((toLinear(a[i]) + toLinear(b[i])) / 2);
  const colour: Colour = [mixed(0), mixed(1), mixed(2), (a[3] + b[3]) / 2];
  const isNear = colour.every((channel, i) => Math.abs(channel - (a[i] + b[i]) / 2) <= MOST_ERROR);
  if (isNear || halvings === 0 || from.offset === to.offset) return [];
  const middle = { offset: (from.offset + to.offset) / 2, colour };
  return [...between(from, middle, halvings - 1), middle, ...between(middle, to, halvings - 1)];
}
