// Planes: the images and the scratch pixels that a filter's passes read and write.
import { Storage } from '../../kernels/shared/filters.js';
import { Tiling } from '../../kernels/shared/modes.js';
import { FormatTrait } from '../../kernels/shared/pixels.js';
import { toLinear } from '../colour.js';
import type { DeviceImage } from '../images/device-images.js';
import type { FilterFormat, FilterTarget, TiledImage } from './filter.js';
import type { Image } from '../images/image.js';
import type { Rect } from '../renderer.js';

export const EIGHT_BITS_EACH = 0xffffffff;

/** The fields are those of the kernels' `Encoding` and `PlaneRows`. */
export class Plane {
  constructor(
    readonly start: number,
    readonly stride: number,
    readonly width: number,
    readonly height: number,
    readonly storage: Storage,
    readonly traits: number,
    readonly maxima = EIGHT_BITS_EACH,
    readonly missing = 0,
  ) {}

  part({ x, y, width, height }: Rect): Plane {
    const { stride, storage } = this;
    const start = this.start + y * stride + x * pixelBytes(storage);
    return new Plane(start, stride, width, height, storage, this.traits, this.maxima, this.missing);
  }

  /** Its lower left corner. */
  cropped(width: number, height: number): Plane {
    return this.part({ x: 0, y: 0, width, height });
  }

  /** Whether its pixels are four whole bytes with these traits. */
  holdsBytesOf(traits: number): boolean {
    return this.storage === Storage.Bytes && this.traits === traits && this.maxima === EIGHT_BITS_EACH;
  }
}

/** A plane to read, and what lies beyond its edges. */
export interface Source {
  readonly plane: Plane;
  readonly tiling: Tiling;
  /** In the format that the filter works in. */
  readonly fill: readonly number[];
}

/** A plane to write. */
export interface Target {
  readonly plane: Plane;
  readonly keptChannels: number;
}

export function pixelBytes(storage: Storage): number {
  return 4 << storage;
}

export function traitsOf({ linear, premultiplied }: FilterFormat): number {
  return (linear ? FormatTrait.Linear : 0) | (premultiplied ? FormatTrait.Premultiplied : 0);
}

function planeOf(image: Image, traits: number): Plane {
  const { address, stride, width, height, format } = (image as DeviceImage).raster;
  return new Plane(address, stride, width, height, Storage.Bytes, traits, format.maxima, format.missing);
}

/** Traits that mean nothing to the image are taken from `wanted`, which saves converting it. */
export function sourcePlane(image: Image, wanted: FilterFormat): Plane {
  const { format } = image;
  const linear = format.hasColour ? format.linear : wanted.linear;
  const premultiplied =
    format.hasAlpha || format.maxima !== EIGHT_BITS_EACH ? format.premultiplied : wanted.premultiplied;
  return planeOf(image, traitsOf({ linear, premultiplied }));
}

export function padded(plane: Plane): Source {
  return { plane, tiling: Tiling.Pad, fill: [0, 0, 0, 0] };
}

export function tiledSource({ image, tiling, fill }: TiledImage, format: FilterFormat): Source {
  const weight = format.premultiplied ? fill[3] : 1;
  const converted = fill.map((value, i) => (i === 3 ? value : weight * (format.linear ? toLinear(value) : value)));
  return { plane: sourcePlane(image, format), tiling, fill: converted };
}

export function unmasked(plane: Plane): Target {
  return { plane, keptChannels: 0 };
}

/** The part of the target that the sources cover, which is about to change. */
export function targetOver({ image, keptChannels }: FilterTarget, ...sources: Image[]): Target {
  const width = sources.reduce((least, source) => Math.min(least, source.width), image.width);
  const height = sources.reduce((least, source) => Math.min(least, source.height), image.height);
  const { traits, luminance } = image.format;
  (image as DeviceImage).copies.invalidate();
  return { plane: planeOf(image, traits).cropped(width, height), keptChannels: luminance ? 0 : keptChannels };
}

export function partOfTarget({ plane, keptChannels }: Target, area: Rect): Target {
  return { plane: plane.part(area), keptChannels };
}
