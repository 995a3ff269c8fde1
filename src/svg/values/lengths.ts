// Lengths and angles. A length's unit is resolved as it is read; only a percentage waits for its viewport.
import type { Size } from '../../scene/bounds.js';
import { argumentsOf } from './calls.js';
import { hasMath, withMathDone } from './math.js';
import { parseNumber, Scanner } from './scanner.js';

export interface Length {
  /** In user units, or in hundredths if it is a percentage. */
  readonly value: number;
  readonly percent: boolean;
  /** Set for math with a percentage in it. `value` is then what it gives of 100. */
  readonly of?: (whole: number) => number;
}

/** What a percentage is of: a viewport's width, its height, or its normalised diagonal. */
export type Axis = 'x' | 'y' | 'diagonal';

/** What relative units are of. A computed style is one. */
export interface UnitContext {
  readonly fontSize: number;
  readonly rootFontSize: number;
  readonly rootViewport: Size;
  /** Collects the `UNSIZED_UNITS` that are met. */
  readonly unsizedUnits?: Set<string>;
}

const PIXELS_PER_INCH = 96;

/** Of the font size. Half is what CSS prescribes where the font is not consulted, and `cap` is that of common fonts. */
const FONT_UNITS = { em: 1, ex: 0.5, ch: 0.5, cap: 0.7 };

/** A length in one of these counts as invalid, as in resvg. */
const UNSIZED_UNITS = /^r?(?:ic|lh)$/;

/** The side of the root's viewport that each is a hundredth of, by the end of its name. */
const VIEWPORT_UNITS: Record<string, (viewport: Size) => number> = {
  w: ({ width }) => width,
  i: ({ width }) => width,
  h: ({ height }) => height,
  b: ({ height }) => height,
  min: ({ width, height }) => Math.min(width, height),
  max: ({ width, height }) => Math.max(width, height),
};
/** A picture has one viewport, be it small, large or dynamic, and no other container. */
const VIEWPORTS = ['v', 'sv', 'lv', 'dv', 'cq'];

const UNITS = new Map<string, (context: UnitContext) => number>([
  ['px', () => 1],
  ['in', () => PIXELS_PER_INCH],
  ['cm', () => PIXELS_PER_INCH / 2.54],
  ['mm', () => PIXELS_PER_INCH / 25.4],
  ['q', () => PIXELS_PER_INCH / 101.6],
  ['pt', () => PIXELS_PER_INCH / 72],
  ['pc', () => PIXELS_PER_INCH / 6],
]);
for (const [name, share] of Object.entries(FONT_UNITS)) {
  UNITS.set(name, ({ fontSize }) => share * fontSize).set(`r${name}`, ({ rootFontSize }) => share * rootFontSize);
}
for (const [name, sideOf] of Object.entries(VIEWPORT_UNITS)) {
  for (const viewport of VIEWPORTS) UNITS.set(viewport + name, ({ rootViewport }) => sideOf(rootViewport) / 100);
}

const DEGREES_PER_UNIT = new Map([
  ['', 1],
  ['deg', 1],
  ['grad', 0.9],
  ['rad', 180 / Math.PI],
  ['turn', 360],
]);

export const userUnits = (value: number): Length => ({ value, percent: false });
export const percentage = (value: number): Length => ({ value, percent: true });

/** Reads a length and the separator after it. */
export function scanLength(scanner: Scanner, context: UnitContext): Length | undefined {
  const value = scanner.number();
  if (Number.isNaN(value)) return undefined;
  const unit = scanner.unit();
  scanner.skipSeparator();
  if (unit === '' || unit === '%') return { value, percent: unit === '%' };
  const size = UNITS.get(unit);
  if (size === undefined && UNSIZED_UNITS.test(unit)) context.unsizedUnits?.add(unit);
  return size && userUnits(value * size(context));
}

/** Reads an angle and the separator after it, and gives degrees. */
export function scanAngle(scanner: Scanner): number | undefined {
  const degrees = scanner.number() * (DEGREES_PER_UNIT.get(scanner.unit()) ?? NaN);
  scanner.skipSeparator();
  return Number.isNaN(degrees) ? undefined : degrees;
}

/** The text with its math done in user units. Percentages are of `whole`. */
export function inUserUnits(text: string, context: UnitContext, whole: number): string {
  return withMathDone(text, (unit) => (unit === '%' ? whole / 100 : UNITS.get(unit)?.(context)));
}

function parseMath(text: string, { fontSize, rootFontSize, rootViewport }: UnitContext): Length | undefined {
  const of = (whole: number): number =>
    parseNumber(inUserUnits(text, { fontSize, rootFontSize, rootViewport }, whole)) ?? NaN;
  const value = of(100);
  if (Number.isNaN(value)) return undefined;
  return text.includes('%') ? { value, percent: true, of: (whole) => of(whole) || 0 } : userUnits(value);
}

export function parseLength(text: string | undefined, context: UnitContext): Length | undefined {
  if (text === undefined) return undefined;
  const scanner = new Scanner(text);
  const length = scanLength(scanner, context);
  if (scanner.done) return length;
  return hasMath(text) ? parseMath(text, context) : undefined;
}

/** Undefined if any of them is invalid. */
export function parseLengths(text: string | undefined, context: UnitContext): Length[] | undefined {
  if (text === undefined) return undefined;
  if (hasMath(text)) {
    const parsed = argumentsOf(text).map((item) => parseLength(item, context));
    return parsed.every((length) => length !== undefined) ? parsed : undefined;
  }
  const lengths: Length[] = [];
  for (const scanner = new Scanner(text); !scanner.done;) {
    const length = scanLength(scanner, context);
    if (length === undefined) return undefined;
    lengths.push(length);
  }
  return lengths;
}

export function parseAngle(text = ''): number | undefined {
  const scanner = new Scanner(hasMath(text) ? withMathDone(text, () => undefined) : text);
  const degrees = scanAngle(scanner);
  return scanner.done ? degrees : undefined;
}

/** In user units, where 100% is `whole`. */
export function lengthOf({ value, percent, of }: Length, whole: number): number {
  return of ? of(whole) : percent ? (value / 100) * whole : value;
}

export function resolveLength(length: Length, axis: Axis, { width, height }: Size): number {
  if (!length.percent) return length.value;
  return lengthOf(length, axis === 'x' ? width : axis === 'y' ? height : Math.hypot(width, height) / Math.SQRT2);
}
