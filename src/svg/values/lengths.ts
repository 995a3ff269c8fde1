// Lengths and angles. A length's unit is resolved as it is read; only a percentage waits for its viewport.
import { Scanner } from './scanner.js';

export interface Length {
  /** In user units, or in hundredths if it is a percentage. */
  readonly value: number;
  readonly percent: boolean;
}

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** What a percentage is of: a viewport's width, its height, or its normalised diagonal. */
export type Axis = 'x' | 'y' | 'diagonal';

/** What relative units are of. A computed style is one. */
export interface UnitContext {
  readonly fontSize: number;
  readonly rootFontSize: number;
  readonly rootViewport: Size;
}

const PIXELS_PER_INCH = 96;

const UNITS = new Map<string, (context: UnitContext) => number>([
  ['px', () => 1],
  ['in', () => PIXELS_PER_INCH],
  ['cm', () => PIXELS_PER_INCH / 2.54],
  ['mm', () => PIXELS_PER_INCH / 25.4],
  ['q', () => PIXELS_PER_INCH / 101.6],
  ['pt', () => PIXELS_PER_INCH / 72],
  ['pc', () => PIXELS_PER_INCH / 6],
  ['em', ({ fontSize }) => fontSize],
  // Half an em is what CSS prescribes where the font is not consulted.
  ['ex', ({ fontSize }) => fontSize / 2],
  ['ch', ({ fontSize }) => fontSize / 2],
  ['rem', ({ rootFontSize }) => rootFontSize],
  ['vw', ({ rootViewport }) => rootViewport.width / 100],
  ['vh', ({ rootViewport }) => rootViewport.height / 100],
  ['vmin', ({ rootViewport: { width, height } }) => Math.min(width, height) / 100],
  ['vmax', ({ rootViewport: { width, height } }) => Math.max(width, height) / 100],
]);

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
  return size && userUnits(value * size(context));
}

/** Reads an angle and the separator after it, and gives degrees. */
export function scanAngle(scanner: Scanner): number | undefined {
  const degrees = scanner.number() * (DEGREES_PER_UNIT.get(scanner.unit()) ?? NaN);
  scanner.skipSeparator();
  return Number.isNaN(degrees) ? undefined : degrees;
}

export function parseLength(text: string | undefined, context: UnitContext): Length | undefined {
  if (text === undefined) return undefined;
  const scanner = new Scanner(text);
  const length = scanLength(scanner, context);
  return scanner.done ? length : undefined;
}

/** Undefined if any of them is invalid. */
export function parseLengths(text: string | undefined, context: UnitContext): Length[] | undefined {
  if (text === undefined) return undefined;
  const lengths: Length[] = [];
  for (const scanner = new Scanner(text); !scanner.done;) {
    const length = scanLength(scanner, context);
    if (length === undefined) return undefined;
    lengths.push(length);
  }
  return lengths;
}

export function parseAngle(text: string | undefined): number | undefined {
  const scanner = new Scanner(text ?? '');
  const degrees = scanAngle(scanner);
  return scanner.done ? degrees : undefined;
}

export function resolveLength({ value, percent }: Length, axis: Axis, { width, height }: Size): number {
  if (!percent) return value;
  return (value / 100) * (axis === 'x' ? width : axis === 'y' ? height : Math.hypot(width, height) / Math.SQRT2);
}
