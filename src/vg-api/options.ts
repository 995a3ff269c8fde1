// The options of `createContext`, and their checks.

import type { CoverageMix } from '../driver/draw-state.js';
import { pixelFormat } from '../driver/pixel-format.js';
import { MAX_REGION_SIDE, MAX_SURFACE_SIDE, type Rect, type SurfaceShape } from '../driver/renderer.js';
import type { ScheduleOptions } from '../driver/schedules/options.js';
import { type MachineOptions, requireWholeNumber } from '../gpgpu-sim/machine.js';
import { type Enum, VG } from './constants.js';
import type { Context } from './context.js';
import type { ErrorMode } from './errors.js';

export interface ContextOptions extends MachineOptions, ScheduleOptions {
  /** The surface's size in pixels: up to 16,384 a side, or 65,000 with a `region`. */
  readonly width: number;
  readonly height: number;
  /** How the surface stores a pixel. The default is `VG.sRGBA_8888_PRE`. */
  readonly format?: Enum<'VGImageFormat'>;
  /** The part of the surface that this context holds and draws, with y up. The default is all of it. */
  readonly region?: Rect;
  /** Whether its surface, and the images that it draws into, have a mask. By default they do: it is free until used. */
  readonly mask?: boolean;
  /** An open context whose objects this one will share. It also runs on that one's machine. */
  readonly share?: Context;
  /** `throw`, the default, throws a `VGError`. `record` keeps the oldest error for `getError`, as C does. */
  readonly errors?: ErrorMode;
  /** How far a flattened curve may stray, in pixels. The default is 0.1. */
  readonly tolerance?: number;
  /** Whether edges are mixed in the `surface`'s colour space, as browsers do and by default, or in `linear` light. */
  readonly coverageMix?: CoverageMix;
}

/** The options that concern one context rather than its machine, checked. */
export interface ContextSettings {
  readonly shape: SurfaceShape;
  readonly mask: boolean;
  readonly errors: ErrorMode;
  readonly tolerance: number | undefined;
  readonly coverageMix: CoverageMix | undefined;
}

/** Finer than this, chords multiply while float32 coordinates gain nothing. */
const FINEST_TOLERANCE_PX = 1e-6;

/** Throws a RangeError that names the first impossible option. */
export function resolveSettings(options: ContextOptions): ContextSettings {
  const { errors = 'throw', mask = true, tolerance, coverageMix } = options;
  requireChoice('errors', errors, ['throw', 'record']);
  if (coverageMix !== undefined) requireChoice('coverageMix', coverageMix, ['surface', 'linear']);
  if (tolerance !== undefined && !(Number.isFinite(tolerance) && tolerance >= FINEST_TOLERANCE_PX)) {
    throw new RangeError(`tolerance must be a number of pixels, at least ${FINEST_TOLERANCE_PX}, not ${tolerance}`);
  }
  return { shape: resolveShape(options), mask, errors, tolerance, coverageMix };
}

function resolveShape(options: ContextOptions): SurfaceShape {
  const { width, height, region, format: code = VG.sRGBA_8888_PRE } = options;
  const longestSide = region === undefined ? MAX_REGION_SIDE : MAX_SURFACE_SIDE;
  requireWholeNumber('width', width, 1, longestSide);
  requireWholeNumber('height', height, 1, longestSide);
  const format = pixelFormat(code);
  if (format === undefined) throw new RangeError(`format must be a VGImageFormat such as VG.sRGB_565, not ${code}`);
  if (region === undefined) return { width, height, format, region: { x: 0, y: 0, width, height } };

  const { x, y } = region;
  requireWholeNumber('region.x', x, 0, width - 1);
  requireWholeNumber('region.y', y, 0, height - 1);
  requireWholeNumber('region.width', region.width, 1, Math.min(width - x, MAX_REGION_SIDE));
  requireWholeNumber('region.height', region.height, 1, Math.min(height - y, MAX_REGION_SIDE));
  return { width, height, format, region: { x, y, width: region.width, height: region.height } };
}

function requireChoice(name: string, value: string, choices: readonly string[]): void {
  if (!choices.includes(value)) throw new RangeError(`${name} must be '${choices.join("' or '")}', not '${value}'`);
}
