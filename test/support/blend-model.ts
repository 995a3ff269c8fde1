// The blend equations as OpenVG, KHR_advanced_blending and CSS Compositing give them, on premultiplied doubles.
import type { Rgba } from './colour-model.js';

type Channel = (s: number, d: number, sa: number, da: number) => number;
const { abs, min, max, sqrt } = Math;

const PORTER_DUFF: Record<string, (sa: number, da: number) => [number, number]> = {
  SRC: () => [1, 0],
  SRC_OVER: (sa) => [1, 1 - sa],
  DST_OVER: (_, da) => [1 - da, 1],
  SRC_IN: (_, da) => [da, 0],
  DST_IN: (sa) => [0, sa],
  ADDITIVE: () => [1, 1],
  CLEAR_KHR: () => [0, 0],
  DST_KHR: () => [0, 1],
  SRC_OUT_KHR: (_, da) => [1 - da, 0],
  DST_OUT_KHR: (sa) => [0, 1 - sa],
  SRC_ATOP_KHR: (sa, da) => [da, 1 - sa],
  DST_ATOP_KHR: (sa, da) => [1 - da, sa],
  XOR_KHR: (sa, da) => [1 - da, 1 - sa],
};

const hard = (dark: boolean, s: number, d: number, sa: number, da: number) =>
  dark ? 2 * s * d : sa * da - 2 * (da - d) * (sa - s);
const dodge: Channel = (s, d, sa, da) => (s < sa ? min(sa * da, (d * sa) / (1 - s / sa)) : sa * da);
const burn: Channel = (s, d, sa, da) => (s > 0 ? sa * da - min(sa * da, (sa * sa * (da - d)) / s) : 0);
const bright: Channel = (s, d, sa, da) => d * sa + (sqrt(d / da) * da - d) * (2 * s - sa);

/** What is added where source and destination overlap. */
const OVERLAP: Record<string, Channel> = {
  MULTIPLY: (s, d) => s * d,
  SCREEN: (s, d, sa, da) => s * da + d * sa - s * d,
  DARKEN: (s, d, sa, da) => min(s * da, d * sa),
  LIGHTEN: (s, d, sa, da) => max(s * da, d * sa),
  OVERLAY_KHR: (s, d, sa, da) => hard(2 * d < da, s, d, sa, da),
  HARDLIGHT_KHR: (s, d, sa, da) => hard(2 * s < sa, s, d, sa, da),
  SOFTLIGHT_SVG_KHR(s, d, sa, da) {
    if (2 * s < sa) return d * (sa - (1 - d / da) * (2 * s - sa));
    return 8 * d <= da ? d * (sa - (1 - d / da) * (2 * s - sa) * (3 - (8 * d) / da)) : bright(s, d, sa, da);
  },
  SOFTLIGHT_KHR(s, d, sa, da) {
    if (2 * s < sa) return d * sa + d * (1 - d / da) * (2 * s - sa);
    return 4 * d <= da ? d * sa + d * ((((16 * d) / da - 12) * d) / da + 3) * (2 * s - sa) : bright(s, d, sa, da);
  },
  COLORDODGE_KHR: dodge,
  COLORBURN_KHR: burn,
  COLORDODGE_QVG: (s, d, sa, da) => (d === 0 ? 0 : dodge(s, d, sa, da)),
  COLORBURN_QVG: (s, d, sa, da) => (d === da ? sa * da : burn(s, d, sa, da)),
  DIFFERENCE_KHR: (s, d, sa, da) => abs(s * da - d * sa),
  EXCLUSION_KHR: (s, d, sa, da) => s * da + d * sa - 2 * s * d,
  LINEARDODGE_KHR: (s, d, sa, da) => min(s * da + d * sa, sa * da),
  LINEARBURN_KHR: (s, d, sa, da) => max(s * da + d * sa - sa * da, 0),
  VIVIDLIGHT_KHR: (s, d, sa, da) => (2 * s < sa ? burn(2 * s, d, sa, da) : dodge(2 * s - sa, d, sa, da)),
  LINEARLIGHT_KHR: (s, d, sa, da) => min(max(2 * s * da + d * sa - sa * da, 0), sa * da),
  PINLIGHT_KHR: (s, d, sa, da) => (2 * s * da - d * sa > sa * da ? 2 * s * da - sa * da : min(2 * s * da, d * sa)),
  HARDMIX_KHR: (s, d, sa, da) => (s * da + d * sa < sa * da * (1 - 1e-9) ? 0 : sa * da),
};

const WHOLE_EQUATION: Record<string, Channel> = {
  SUBTRACT_KHR: (s, d) => d - s,
  INVERT_KHR: (_, d, sa) => (1 - sa) * d + sa * (1 - d),
};

const lum = (c: number[]) => 0.3 * c[0] + 0.59 * c[1] + 0.11 * c[2];
const sat = (c: number[]) => max(...c) - min(...c);
const withSat = (c: number[], wanted: number) =>
  c.map((x) => (sat(c) > 1e-9 ? ((x - min(...c)) * wanted) / sat(c) : 0));

function withLum(colour: number[], l: number) {
  const c = colour.map((x) => x + l - lum(colour));
  if (min(...c) < -1e-12) return c.map((x) => l + ((x - l) * l) / (l - min(...c)));
  return max(...c) > 1 + 1e-12 ? c.map((x) => l + ((x - l) * (1 - l)) / (max(...c) - l)) : c;
}

const WHOLE_COLOUR: Record<string, (s: number[], d: number[]) => number[]> = {
  HUE_QVG: (s, d) => withLum(withSat(s, sat(d)), lum(d)),
  SATURATION_QVG: (s, d) => withLum(withSat(d, sat(s)), lum(d)),
  COLOR_QVG: (s, d) => withLum(s, lum(d)),
  LUMINOSITY_QVG: (s, d) => withLum(d, lum(s)),
};

/** Without `BLEND_`. */
export const BLEND_NAMES = [PORTER_DUFF, OVERLAP, WHOLE_EQUATION, WHOLE_COLOUR].flatMap(Object.keys);

export const premultiplied = ([r, g, b, a]: number[]): Rgba => [r * a, g * a, b * a, a];
export const straightened = ([r, g, b, a]: number[]): Rgba => (a > 0 ? [r / a, g / a, b / a, a] : [0, 0, 0, 0]);

/** Straight colours in, and a premultiplied one out. */
export function blended(name: string, source: Rgba, destination: Rgba): Rgba {
  const [s, d] = [premultiplied(source), premultiplied(destination)];
  const [sa, da] = [s[3], d[3]];
  const [ofSource, ofDestination] = PORTER_DUFF[name]?.(sa, da) ?? [1, 1 - sa];
  const alpha = min(sa * ofSource + da * ofDestination, 1);
  const whole = WHOLE_COLOUR[name]?.(source.slice(0, 3), destination.slice(0, 3));
  const colour = [0, 1, 2].map((i) => {
    if (name in PORTER_DUFF) return s[i] * ofSource + d[i] * ofDestination;
    if (name in WHOLE_EQUATION) return WHOLE_EQUATION[name](s[i], d[i], sa, da);
    const overlap = sa * da === 0 ? 0 : whole ? sa * da * whole[i] : OVERLAP[name](s[i], d[i], sa, da);
    return overlap + s[i] * (1 - da) + d[i] * (1 - sa);
  });
  return [...colour.map((c) => min(max(c, 0), alpha)), alpha] as Rgba;
}
