// CSS colours. The common forms are read here; the rest need a library that is slow to load, and so loads on demand.
import NAMED_COLOURS from 'color-name';
import { type Colour, TRANSPARENT } from '../../scene/paint.js';

const HEX = /^#(?:[\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/;
const CHANNEL = String.raw`\s*([+-]?(?:\d+(?:\.\d+)?|\.\d+)%?)\s*`;
const COMMA_RGB = String.raw`rgba?\(${CHANNEL},${CHANNEL},${CHANNEL}(?:,${CHANNEL})?\)`;
const RGB = new RegExp(`^${COMMA_RGB}$`);
const OTHER_FUNCTION = new RegExp(
  String.raw`(?!${COMMA_RGB})\b(?:rgba?|hsla?|hwb|(?:ok)?l(?:ab|ch)|color(?:-mix)?)\(`,
  'i',
);
/** A colour for print that follows the sRGB one. */
const ICC_COLOUR = /\s+icc-color\(.*\)$/;
/** Without a preference, the scheme is light. */
const LIGHT_DARK = /^light-dark\(\s*((?:[^,()]|\((?:[^()]|\([^()]*\))*\))*?)\s*,.*\)$/;

let parseAnyColour: ((text: string) => Colour | undefined) | undefined;

/** Whether some text may hold a colour that `parseColour` can read only after `loadColourFunctions`. */
export function needsColourFunctions(text: string | undefined): boolean {
  return text !== undefined && parseAnyColour === undefined && text.includes('(') && OTHER_FUNCTION.test(text);
}

export async function loadColourFunctions(): Promise<void> {
  parseAnyColour ??= (await import('./colour-functions.js')).parseAnyColour;
}

/** Reads any CSS colour, loading what it needs. */
export async function loadColour(text: string): Promise<Colour> {
  if (needsColourFunctions(text)) await loadColourFunctions();
  const colour = parseColour(text);
  if (colour) return colour;
  throw new RangeError(`'${text}' is not a CSS colour, such as white, '#ff8800' or 'rgb(0 0 0 / 50%)'`);
}

/** `currentColor` is a colour only if `current` is given. */
export function parseColour(given: string, current?: Colour): Colour | undefined {
  const text = given.trim().toLowerCase();
  if (HEX.test(text)) return fromHex(text);
  if (text === 'transparent') return TRANSPARENT;
  if (text === 'currentcolor') return current;
  if (Object.hasOwn(NAMED_COLOURS, text)) {
    const [red, green, blue] = NAMED_COLOURS[text as keyof typeof NAMED_COLOURS];
    return [red / 255, green / 255, blue / 255, 1];
  }
  const rgb = RGB.exec(text);
  if (rgb) return [channel(rgb[1], 255), channel(rgb[2], 255), channel(rgb[3], 255), channel(rgb.at(4) ?? '1', 1)];
  const simpler = LIGHT_DARK.exec(text)?.[1] ?? text.replace(ICC_COLOUR, '');
  if (simpler !== text) return parseColour(simpler, current);
  return parseAnyColour?.(current ? text.replaceAll('currentcolor', toCss(current)) : text);
}

function toCss([red, green, blue, alpha]: Colour): string {
  return `color(srgb ${red} ${green} ${blue} / ${alpha})`;
}

function channel(text: string, full: number): number {
  return Math.min(Math.max(parseFloat(text) / (text.endsWith('%') ? 100 : full), 0), 1);
}

function fromHex(text: string): Colour {
  const digits = text.length - 1;
  const bits = digits > 4 ? 8 : 4;
  const full = (1 << bits) - 1;
  const value = parseInt(text.slice(1), 16);
  const rgba = digits % 3 === 0 ? (value << bits) | full : value;
  return [
    ((rgba >>> (3 * bits)) & full) / full,
    ((rgba >>> (2 * bits)) & full) / full,
    ((rgba >>> bits) & full) / full,
    (rgba & full) / full,
  ];
}
