// All that the API asks of the driver about image filters.
import type { LightType } from '../../kernels/shared/filters.js';
import type { Tiling } from '../../kernels/shared/modes.js';
import type { Image } from '../images/image.js';

/** A colour space, and whether colours are multiplied by alpha. */
export interface FilterFormat {
  readonly linear: boolean;
  readonly premultiplied: boolean;
}

/** The image that a filter writes, and the context's settings. It shares no pixels with the sources. */
export interface FilterTarget {
  readonly image: Image;
  readonly format: FilterFormat;
  /** Bit `c` is set if the image keeps its channel `c`, counting from red. */
  readonly keptChannels: number;
}

/** An image, and what lies beyond its edges. */
export interface TiledImage {
  readonly image: Image;
  readonly tiling: Tiling;
  /** Straight sRGBA within 0..1. */
  readonly fill: readonly number[];
}

/** The source pixels that make target pixel (x, y) start at (x - shiftX, y - shiftY). */
export interface Window {
  readonly width: number;
  readonly height: number;
  readonly shiftX: number;
  readonly shiftY: number;
}

/** Weights for a window's pixels, in rows from its lower left corner; or one list for each axis. */
export type Weights = { readonly grid: number[] } | { readonly alongX: number[]; readonly alongY: number[] };

export interface Convolution {
  readonly window: Window;
  readonly weights: Weights;
  readonly bias: number;
  /** The bias of red, green and blue is multiplied by the result's alpha. */
  readonly premultipliesBias: boolean;
}

export type Vector3 = readonly [number, number, number];

/** A lit surface. Lengths are in pixels, and z points at the viewer. */
export interface Scene {
  readonly surfaceScale: number;
  readonly constant: number;
  /** Undefined for a matt surface. */
  readonly specularExponent: number | undefined;
  /** sRGB. */
  readonly colour: Vector3;
  readonly type: LightType;
  /** For a distant light, any vector towards it. */
  readonly position: Vector3;
  readonly pointsAt: Vector3;
  readonly focus: number;
  readonly coneDegrees: number;
}

/** One axis of a noise pattern, in the units that its frequency counts in. */
export interface NoiseAxis {
  readonly frequency: number;
  /** Where the first pixel lies, and the distance to the next. */
  readonly origin: number;
  readonly step: number;
  /** The pattern is made to tile over this span, unless its length is 0. */
  readonly tileStart: number;
  readonly tileLength: number;
}

export interface Turbulence {
  readonly x: NoiseAxis;
  readonly y: NoiseAxis;
  readonly octaves: number;
  readonly seed: number;
  readonly fractal: boolean;
}

/** Each writes the part of its target that its sources cover too. Numbers are finite, and channels count from red. */
export interface FilterRenderer {
  colourMatrix(to: FilterTarget, from: Image, matrix: readonly number[]): void;
  convolve(to: FilterTarget, from: TiledImage, convolution: Convolution): void;
  blur(to: FilterTarget, from: TiledImage, deviationX: number, deviationY: number): void;
  /** A table of 256 bytes for each channel. */
  lookUp(to: FilterTarget, from: Image, tables: readonly ArrayLike<number>[], output: FilterFormat): void;
  /** A table of 256 RGBA_8888 words. */
  lookUpSingle(to: FilterTarget, from: Image, table: ArrayLike<number>, channel: number, output: FilterFormat): void;
  /** Each channel's greatest or least value in a window. */
  morph(to: FilterTarget, from: TiledImage, window: Window, greatest: boolean): void;
  /** `k1·a·b + (k2 + k5·αb)·a + (k3 + k6·αa)·b + k4`, for a in `first` and b in `second`. */
  arithmetic(to: FilterTarget, first: Image, second: Image, factors: readonly number[]): void;
  /** `scales` and `channels` are for x and y. */
  displace(to: FilterTarget, from: Image, map: Image, scales: readonly number[], channels: readonly number[]): void;
  light(to: FilterTarget, heights: Image, scene: Scene): void;
  turbulence(to: FilterTarget, turbulence: Turbulence): void;
}
