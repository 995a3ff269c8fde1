// Conversions and checks of arguments that several chapters take.

import { type PixelFormat, pixelFormat } from '../driver/pixel-format.js';
import type { HostPixels, Rect } from '../driver/renderer.js';
import { type Enum, VG } from './constants.js';
import { illegalArgument, Refusal } from './errors.js';
import { MAX_IMAGE_SIDE } from './parameters/limits.js';

/** A VGboolean argument. */
export type Flag = boolean | Enum<'VGboolean'>;

/** OpenVG's conversion to VGint: floor, then saturate. NaN becomes 0. */
export function toInt(value: number): number {
  return (value | 0) === value ? value | 0 : Math.min(Math.max(Math.floor(value), -(2 ** 31)), 2 ** 31 - 1) | 0;
}

/** Clamps to 0..1. NaN becomes 0. */
export function toUnit(value: number): number {
  return value > 0 ? Math.min(value, 1) : 0;
}

/** Refuses what is not a plain or typed array of at least `least` elements. */
export function requireArray(argument: string, values: ArrayLike<number> | null | undefined, least: number): void {
  if (typeof values !== 'object' || values === null || !(values.length >= least)) {
    throw tooShort(argument, values?.length, least);
  }
}

function tooShort(argument: string, length: number | undefined, least: number): Refusal {
  if (length === undefined || length >= least) return illegalArgument(argument, 'must be a plain or typed array');
  return illegalArgument(argument, `must have at least ${least} element${least === 1 ? '' : 's'}, not ${length}`);
}

export const STROKE_PATH: number = VG.STROKE_PATH;
export const FILL_PATH: number = VG.FILL_PATH;

export function requirePaintModes(paintModes: number): void {
  if (paintModes !== FILL_PATH && paintModes !== STROKE_PATH && paintModes !== (FILL_PATH | STROKE_PATH)) {
    throw badPaintModes(paintModes);
  }
}

function badPaintModes(paintModes: number): Refusal {
  return illegalArgument('paintModes', `must be FILL_PATH, STROKE_PATH or both, not ${paintModes}`);
}

export function requirePositive(argument: string, value: number): number {
  const whole = toInt(value);
  if (whole <= 0) throw illegalArgument(argument, `must be at least 1, not ${value}`);
  return whole;
}

/** A width or a height. The limits on an image's pixels and bytes follow from the one on its sides. */
export function requireSide(argument: string, value: number, most = MAX_IMAGE_SIDE): number {
  const side = requirePositive(argument, value);
  if (side > most) throw illegalArgument(argument, `must be at most ${most}, not ${value}`);
  return side;
}

/** A rectangle of whole pixels that is not empty. It is written into `area`, if that is given. */
export function requireArea(x: number, y: number, width: number, height: number, area = { x, y, width, height }): Rect {
  area.x = toInt(x);
  area.y = toInt(y);
  area.width = requirePositive('width', width);
  area.height = requirePositive('height', height);
  return area;
}

/** `whole` starts at (0, 0), and `owner` says what it is. */
export function requireInside(area: Rect, whole: Rect, owner: string): void {
  for (const [argument, side] of [
    ['x', 'width'],
    ['y', 'height'],
  ] as const) {
    const start = area[argument];
    const end = start + area[side];
    if (start >= 0 && end <= whole[side]) continue;
    throw illegalArgument(
      argument,
      `must keep the rectangle within the ${owner}'s 0 to ${whole[side]}, not at ${start} to ${end}`,
    );
  }
}

export function requireFormat(argument: string, code: number): PixelFormat {
  const format = pixelFormat(code);
  if (format !== undefined) return format;
  throw new Refusal(VG.UNSUPPORTED_IMAGE_FORMAT_ERROR, argument, `must be a VGImageFormat, not ${code}`);
}

/** Where rows lie in memory: how far row 0 is from the lowest byte of any row, and how many bytes they span. */
export function rowSpan(stride: number, format: PixelFormat, width: number, height: number): [number, number] {
  const firstToLast = Math.abs(stride) * (height - 1);
  return [stride < 0 ? firstToLast : 0, firstToLast + Math.ceil((width * format.bitsPerPixel) / 8)];
}

/** The caller's pixels for `area`. Every row lies inside `data`: with a negative stride, row 0 comes last. */
export function hostPixels(data: ArrayBufferView, dataStride: number, dataFormat: number, area: Rect): HostPixels {
  const format = requireFormat('dataFormat', dataFormat);
  if (!ArrayBuffer.isView(data)) throw illegalArgument('data', 'must be a typed array');
  const stride = toInt(dataStride);
  const [offset, byteCount] = rowSpan(stride, format, area.width, area.height);
  if (data.byteLength < byteCount) {
    const rows = `${area.width}x${area.height} pixels at a stride of ${stride}`;
    throw illegalArgument('data', `must have ${byteCount} bytes for ${rows}, not ${data.byteLength}`);
  }
  const bytes = data instanceof Uint8Array ? data : new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  return { bytes, offset, stride, format };
}
