// CSS colours. The common forms are read here; the rest need a library that is slow to load, and so loads on demand.
import NAMED_COLOURS from 'color-name';
import { type Colour, TRANSPARENT } from '../../scene/paint.js';
import { Scanner } from './scanner.js';
import { inScheme, systemColour } from './schemes.js';

const HASH = 0x23;
/** By character code, and -1 for what is no digit. */
const HEX_DIGITS = Int8Array.from({ length: 128 }, (_, code) =>
  '0123456789abcdef'.indexOf(String.fromCharCode(code).toLowerCase()),
);
const NUMBER = String.raw`[+-]?(?:\d+(?:\.\d+)?|\.\d+)`;
const CHANNEL = String.raw`\s*(${NUMBER}%?)\s*`;
const PERCENTAGE = String.raw`\s*(${NUMBER}%)\s*`;
const COMMA_RGB = String.raw`rgba?\(${CHANNEL},${CHANNEL},${CHANNEL}(?:,${CHANNEL})?\)`;
const COMMA_HSL = String.raw`hsla?\(\s*(${NUMBER})(?:deg)?\s*,${PERCENTAGE},${PERCENTAGE}(?:,${CHANNEL})?\)`;
const RGB = new RegExp(`^${COMMA_RGB}$`);
/** What plotting programs give each of their many shapes. */
const WHOLE_RGB = /^rgb\( *\d{1,3}, *\d{1,3}, *\d{1,3}\)$/;
const HSL = new RegExp(`^${COMMA_HSL}$`);
const OTHER_FUNCTION = new RegExp(
  String.raw`\b(?=(?:rgba?|hsla?|hwb|(?:ok)?l(?:ab|ch)|color(?:-mix)?)\()(?!${COMMA_RGB}|${COMMA_HSL})`,
  'i',
);
/** A colour for print that follows the sRGB one. */
const ICC_COLOUR = /\s+(?:icc-color|icc-named-color|device-\w+|cielab|cielchab)\(.*\)$/;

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
  const hex = given.charCodeAt(0) === HASH && fromHex(given);
  if (hex) return hex;
  if (WHOLE_RGB.test(given)) return fromWholeNumbers(given);
  const text = given.trim().toLowerCase();
  if (text === 'transparent') return TRANSPARENT;
  if (text === 'currentcolor') return current;
  if (Object.hasOwn(NAMED_COLOURS, text)) {
    const [red, green, blue] = NAMED_COLOURS[text as keyof typeof NAMED_COLOURS];
    return [red / 255, green / 255, blue / 255, 1];
  }
  const rgb = RGB.exec(text);
  if (rgb) return [channel(rgb[1], 255), channel(rgb[2], 255), channel(rgb[3], 255), channel(rgb.at(4) ?? '1', 1)];
  const hsl = HSL.exec(text);
  if (hsl) return fromHsl(Number(hsl[1]), channel(hsl[2], 1), channel(hsl[3], 1), channel(hsl.at(4) ?? '1', 1));
  const simpler = systemColour(text) ?? inScheme(text, 'light').replace(ICC_COLOUR, '');
  if (simpler !== given) return parseColour(simpler, current);
  return parseAnyColour?.(current ? text.replaceAll('currentcolor', toCss(current)) : text);
}

function toCss([red, green, blue, alpha]: Colour): string {
  return `color(srgb ${red} ${green} ${blue} / ${alpha})`;
}

function channel(text: string, full: number): number {
  return Math.min(Math.max(parseFloat(text) / (text.endsWith('%') ? 100 : full), 0), 1);
}

/** CSS Color 4, section 7.1, to the nearest 8-bit level. */
function fromHsl(degrees: number, saturation: number, lightness: number, alpha: number): Colour {
  const reach = saturation * Math.min(lightness, 1 - lightness);
  const level = (hourOfPrimary: number): number => {
    const hour = (((degrees / 30 - hourOfPrimary) % 12) + 12) % 12;
    return Math.round(255 * (lightness - reach * Math.max(-1, Math.min(hour - 3, 9 - hour, 1)))) / 255;
  };
  return [level(0), level(4), level(8), alpha];
}

function fromWholeNumbers(text: string): Colour {
  const scanner = new Scanner(text, 'rgb('.length);
  const next = (): number => {
    scanner.skipSeparator();
    return Math.min(scanner.number() / 255, 1);
  };
  return [next(), next(), next(), 1];
}

function fromHex(text: string): Colour | undefined {
  const digits = text.length - 1;
  if (digits !== 3 && digits !== 4 && digits !== 6 && digits !== 8) return undefined;
  let value = 0;
  for (let at = 1; at <= digits; at++) {
    const code = text.charCodeAt(at);
    if (code >= HEX_DIGITS.length || HEX_DIGITS[code] < 0) return undefined;
    value = (value << 4) | HEX_DIGITS[code];
  }
  const bits = digits > 4 ? 8 : 4;
  const full = (1 << bits) - 1;
  const rgba = digits % 3 === 0 ? (value << bits) | full : value;
  return [
    ((rgba >>> (3 * bits)) & full) / full,
    ((rgba >>> (2 * bits)) & full) / full,
    ((rgba >>> bits) & full) / full,
    (rgba & full) / full,
  ];
}
