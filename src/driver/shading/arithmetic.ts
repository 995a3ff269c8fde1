// Which draws can be made in integer arithmetic on bytes, within a level or two of what floats give.
import { Blend, ImageMode, PaintType } from '../../kernels/shared/modes.js';
import { bytesWord } from '../colour.js';
import type { DrawState } from '../draw-state.js';
import type { Paint } from './paint.js';
import type { PixelFormat } from '../pixel-format.js';
import { NO_RAMP, RampKey } from '../shared/ramps.js';

const NO_TRANSFORM = [1, 1, 1, 1, 0, 0, 0, 0];

const { Src, SrcOver, DstOver, SrcIn, DstIn, SrcOut, DstOut, SrcAtop, DstAtop, Xor, Additive } = Blend;
const { Multiply, Screen, Darken, Lighten, Overlay, HardLight, Exclusion, Difference } = Blend;
const MIX_COLOURS = [Multiply, Screen, Darken, Lighten, Overlay, HardLight, Exclusion, Difference];
const KEEP_OPAQUE = new Set([SrcOver, DstOver, SrcAtop, Additive, ...MIX_COLOURS]);
const IN_BYTES = new Set([...KEEP_OPAQUE, Src, SrcIn, DstIn, SrcOut, DstOut, DstAtop, Xor]);

export function colourTransformOf(state: DrawState): readonly number[] {
  return state.transformsColour ? state.colourTransform : NO_TRANSFORM;
}

/** Black and white has no shades of its own to mix, so it takes the linear light that section 2.8 prefers. */
export function mixesInOwnSpace({ surface: { format }, coverageMix }: DrawState): boolean {
  return format.linear || (coverageMix === 'surface' && format.bitsPerPixel > 1);
}

/** Whether the surface's tiles can be blended as premultiplied bytes. */
export function takesBytes(state: DrawState): boolean {
  const { format } = state.surface;
  return !format.straight && !format.luminance && mixesInOwnSpace(state);
}

/** Whether they are bytes with straight alpha, which colours and ramps can be laid over. */
export function takesStraightBytes(state: DrawState): boolean {
  const { format } = state.surface;
  return format.bitsPerPixel === 32 && format.straight && mixesInOwnSpace(state);
}

/** A surface without alpha takes only the modes that leave it opaque, as any other has an alpha to divide out. */
export function blendsInBytes(state: DrawState): boolean {
  return takesBytes(state) && (state.surface.format.hasAlpha ? IN_BYTES : KEEP_OPAQUE).has(state.blend);
}

/** What kind of ramp suits the surface, unless the modes need the general pipeline. */
export function rampKindOf(state: DrawState): number {
  if (state.blend !== SrcOver || state.transformsColour) return NO_RAMP;
  const space = state.surface.format.linear ? RampKey.Linear : 0;
  return takesBytes(state) ? space : takesStraightBytes(state) ? space | RampKey.Straight : NO_RAMP;
}

/**
 * The premultiplied bytes by which `colour` and the colour transform multiply pixels of this format. Undefined if more
 * than a product has to be done to them.
 */
export function tintOf(state: DrawState, format: PixelFormat, colour?: Paint): number | undefined {
  const transform = colourTransformOf(state);
  if (format.linear !== state.surface.format.linear) return undefined;
  for (let i = 0; i < 4; i++) if (transform[i] < 0 || transform[i] > 1 || transform[4 + i] !== 0) return undefined;
  const alpha = (colour?.alpha ?? 1) * transform[3];
  const red = (colour?.red ?? 1) * transform[0];
  const green = (colour?.green ?? 1) * transform[1];
  const blue = (colour?.blue ?? 1) * transform[2];
  return bytesWord(red * alpha, green * alpha, blue * alpha, alpha);
}

/** Likewise, for an image that is drawn without perspective and is not a stencil. */
export function imageTint(state: DrawState, format: PixelFormat): number | undefined {
  const { imageMode, fillPaint } = state;
  if (imageMode === ImageMode.Normal) return tintOf(state, format);
  return imageMode === ImageMode.Multiply && fillPaint.type === PaintType.Colour
    ? tintOf(state, format, fillPaint)
    : undefined;
}
