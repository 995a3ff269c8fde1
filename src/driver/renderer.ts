import type { TimingReport } from '../gpgpu-sim/timing/report.js';
import type { DrawState } from './draw-state.js';
import type { FilterRenderer } from './filters/filter.js';
import type { ImageRenderer } from './images/image.js';
import type { MaskRenderer } from './clipping/mask.js';
import type { Paint } from './shading/paint.js';
import type { Path } from './shapes/path.js';
import type { PixelFormat } from './pixel-format.js';

/** Whole pixels, with y up. */
export interface Rect {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

export interface SurfaceShape {
  readonly width: number;
  readonly height: number;
  readonly format: PixelFormat;
  /** The part that has pixels. Drawing elsewhere is culled. */
  readonly region: Rect;
}

export type Surface = SurfaceShape;

/** Rows of pixels in the caller's memory. Row 0 starts at `offset`, and `stride` may be zero or negative. */
export interface HostPixels {
  readonly bytes: Uint8Array;
  readonly offset: number;
  readonly stride: number;
  readonly format: PixelFormat;
}

export interface RenderStatistics {
  /** Work items that each simulated core has run. */
  readonly workItemsPerCore: number[];
  /** Simulated cycles, if the context has a `simulator`. */
  readonly timing?: TimingReport;
}

/** The most pixels along one side of a whole surface, and of the region that one context holds. */
export const MAX_SURFACE_SIDE = 65_000;
export const MAX_REGION_SIDE = 16_384;

/**
 * All that the API asks of the driver. Arguments are valid, and nothing that a caller changes after a call affects it.
 * Any method may throw `OutOfDeviceMemory`, which leaves the renderer usable, or `DeviceFault`.
 */
export interface Renderer {
  readonly images: ImageRenderer;
  readonly filters: FilterRenderer;
  readonly masks: MaskRenderer;
  /** Its pixels start as zeros. */
  createSurface(shape: SurfaceShape): Surface;
  destroySurface(surface: Surface): void;
  /** `area` may reach outside the surface. */
  clear(state: DrawState, area: Rect): void;
  fillPath(state: DrawState, path: Path): void;
  strokePath(state: DrawState, path: Path): void;
  /** Copies `area`, bottom row first. Where it lies outside the surface's region, `to` is left as it was. */
  readPixels(surface: Surface, area: Rect, to: HostPixels): void;
  /** Drops what is cached for a path that has changed or is destroyed. */
  forgetPath(path: Path): void;
  /** Drops what is cached for a paint whose ramp has changed, or that is no longer in use. */
  forgetPaint(paint: Paint): void;
  flush(): void;
  finish(): void;
  statistics(): RenderStatistics;
  /** Gives all device memory back. */
  close(): void;
}
