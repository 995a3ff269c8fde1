// The arguments that image filters share, checked and in the driver's terms.

import type { FilterFormat, FilterTarget, TiledImage, Window } from '../driver/filters/filter.js';
import type { Image } from '../driver/images/image.js';
import { finiteFloat } from '../geometry/float32.js';
import { Tiling } from '../kernels/shared/modes.js';
import { type Flag, requireArray, requireSide, toInt } from './arguments.js';
import { VG } from './constants.js';
import type { ContextState } from './context-state.js';
import { illegalArgument, notOneOf } from './errors.js';
import { ImageObject, usableImage } from './objects/image.js';

/** In the order of a pixel's channels. */
const CHANNELS: readonly number[] = [VG.RED, VG.GREEN, VG.BLUE, VG.ALPHA];
const TILINGS = new Map<number, Tiling>([
  [VG.TILE_FILL, Tiling.Fill],
  [VG.TILE_PAD, Tiling.Pad],
  [VG.TILE_REPEAT, Tiling.Repeat],
  [VG.TILE_REFLECT, Tiling.Reflect],
]);

export function filterFormat(linear: Flag | number, premultiplied: Flag | number): FilterFormat {
  return { linear: Boolean(linear), premultiplied: Boolean(premultiplied) };
}

/** `dst` with the context's filter settings, and then each source, which is given by its argument's name. */
export function filterImages(
  { objects, parameters }: ContextState,
  dst: number,
  sources: Readonly<Record<string, number>>,
): [FilterTarget, ...Image[]] {
  const names = Object.keys(sources);
  // A bad handle is reported before an image that is in use.
  for (const name of names) objects.get(ImageObject, sources[name], name);
  const target = usableImage(objects, dst, 'dst');
  const images = names.map((name) => usableImage(objects, sources[name], name));
  const overlapping = images.findIndex((image) => image.overlaps(target));
  if (overlapping >= 0) throw illegalArgument(names[overlapping], 'must not share pixels with dst');

  const setting = (token: number): number => parameters.getScalar(token, true);
  const format = filterFormat(setting(VG.FILTER_FORMAT_LINEAR), setting(VG.FILTER_FORMAT_PREMULTIPLIED));
  const written = setting(VG.FILTER_CHANNEL_MASK);
  const keptChannels = CHANNELS.reduce((kept, bit, channel) => (written & bit ? kept : kept | (1 << channel)), 0);
  return [{ image: target.pixels, format, keptChannels }, ...images.map(({ pixels }) => pixels)];
}

export function tiledImage({ draw }: ContextState, image: Image, tilingMode: number): TiledImage {
  const tiling = TILINGS.get(tilingMode);
  if (tiling === undefined) throw notOneOf('tilingMode', 'VGTilingMode', tilingMode);
  return { image, tiling, fill: draw.tileFillColour };
}

/** The channel's place in a pixel. */
export function requireChannel(argument: string, channel: number): number {
  if (!CHANNELS.includes(channel)) throw notOneOf(argument, 'VGImageChannel', channel);
  return CHANNELS.indexOf(channel);
}

export function requireWindow(width: number, height: number, shiftX: number, shiftY: number, most: number): Window {
  return {
    width: requireSide('kernelWidth', width, most),
    height: requireSide('kernelHeight', height, most),
    shiftX: toInt(shiftX),
    shiftY: toInt(shiftY),
  };
}

/** The first `count` elements, each through `convert`. */
export function requireElements(
  argument: string,
  values: ArrayLike<number>,
  count: number,
  convert: (value: number) => number = finiteFloat,
): number[] {
  requireArray(argument, values, count);
  const elements = [];
  for (let i = 0; i < count; i++) elements.push(convert(values[i]));
  return elements;
}

/** A kernel is given in columns and turned half way round. Returns its weights as they lie over the source. */
export function gridOf(kernel: readonly number[], { width, height }: Window): number[] {
  return kernel.map((_, i) => kernel[(width - 1 - (i % width)) * height + height - 1 - Math.floor(i / width)]);
}
