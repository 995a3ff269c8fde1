// Every parameter of a context: its type, its default, and how a value is made safe for the renderer.

import { Scissor } from '../../driver/clipping/scissor.js';
import { finiteFloat, MAX_FLOAT } from '../../geometry/float32.js';
import { Cap, Join } from '../../geometry/stroke-style.js';
import { type Blend, FillRule, type ImageMode, type ImageQuality, Quality } from '../../kernels/shared/modes.js';
import { toUnit } from '../arguments.js';
import { VG } from '../constants.js';
import type { ContextState } from '../context-state.js';
import * as limits from './limits.js';
import { choice, flag, list, type ParameterSpecs, ParameterTable, readOnly, scalar, vector } from './table.js';

const QUALITIES = [Quality.Aliased, Quality.Faster, Quality.Better];
const FILL_RULES = [FillRule.EvenOdd, FillRule.NonZero];
const CAPS = [Cap.Butt, Cap.Round, Cap.Square];
const JOINS = [Join.Miter, Join.Round, Join.Bevel, Join.MiterClip];

const SPECS: ParameterSpecs<ContextState, 'VGParamType'> = {
  // Quality and transformations.
  MATRIX_MODE: choice('VGMatrixMode', VG.MATRIX_PATH_USER_TO_SURFACE, (state, mode) => {
    state.matrix = state.matrices[mode];
  }),
  RENDERING_QUALITY: choice('VGRenderingQuality', VG.RENDERING_QUALITY_BETTER, ({ draw }, quality) => {
    draw.change({ quality: QUALITIES[quality] });
  }),
  PIXEL_LAYOUT: choice('VGPixelLayout', VG.PIXEL_LAYOUT_UNKNOWN),
  SCREEN_LAYOUT: readOnly('int', () => VG.PIXEL_LAYOUT_UNKNOWN),
  MAX_FLOAT: readOnly('float', () => MAX_FLOAT),

  // Scissoring, masking and clearing.
  SCISSORING: flag(false, ({ draw }, on) => {
    draw.change({ scissoring: on });
  }),
  SCISSOR_RECTS: list('int', 4, limits.MAX_SCISSOR_RECTS, (rects) => {
    const scissor = new Scissor(rects);
    return ({ draw }) => (draw.scissor = scissor);
  }),
  MAX_SCISSOR_RECTS: readOnly('int', () => limits.MAX_SCISSOR_RECTS),
  MASKING: flag(false, ({ draw }, on) => {
    draw.change({ masking: on });
  }),
  CLEAR_COLOR: vector([0, 0, 0, 0], ({ draw }, values, at) => {
    for (let i = 0; i < 4; i++) draw.clearColour[i] = toUnit(values[at + i]);
  }),

  // Paths.
  FILL_RULE: choice('VGFillRule', VG.EVEN_ODD, ({ draw }, rule) => {
    draw.fillRule = FILL_RULES[rule];
  }),
  STROKE_LINE_WIDTH: scalar('float', 1, ({ draw }, values, at) => {
    draw.stroke.width = finiteFloat(values[at]);
  }),
  STROKE_CAP_STYLE: choice('VGCapStyle', VG.CAP_BUTT, ({ draw }, cap) => {
    draw.stroke.cap = CAPS[cap];
  }),
  STROKE_JOIN_STYLE: choice('VGJoinStyle', VG.JOIN_MITER, ({ draw }, join) => {
    draw.stroke.join = JOINS[join];
  }),
  STROKE_MITER_LIMIT: scalar('float', 4, ({ draw }, values, at) => {
    draw.stroke.miterLimit = Math.max(finiteFloat(values[at]), 1);
  }),
  STROKE_DASH_PATTERN: list('float', 1, limits.MAX_DASH_COUNT, (pattern) => {
    const dashes = usableDashes(pattern);
    return ({ draw }) => (draw.stroke.dashes = dashes);
  }),
  STROKE_DASH_PHASE: scalar('float', 0, ({ draw }, values, at) => {
    draw.stroke.dashPhase = finiteFloat(values[at]);
  }),
  STROKE_DASH_PHASE_RESET: flag(false, ({ draw }, reset) => {
    draw.stroke.dashPhaseReset = reset;
  }),
  MAX_DASH_COUNT: readOnly('int', () => limits.MAX_DASH_COUNT),

  // Paint.
  TILE_FILL_COLOR: vector([0, 0, 0, 0], ({ draw }, values, at) => {
    for (let i = 0; i < 4; i++) draw.tileFillColour[i] = toUnit(values[at + i]);
  }),
  MAX_COLOR_RAMP_STOPS: readOnly('int', () => limits.MAX_COLOR_RAMP_STOPS),

  // Images.
  IMAGE_QUALITY: choice('VGImageQuality', VG.IMAGE_QUALITY_FASTER, ({ draw }, index: ImageQuality) => {
    draw.imageQuality = index;
  }),
  IMAGE_MODE: choice('VGImageMode', VG.DRAW_IMAGE_NORMAL, ({ draw }, index: ImageMode) => {
    draw.imageMode = index;
  }),
  MAX_IMAGE_WIDTH: readOnly('int', () => limits.MAX_IMAGE_SIDE),
  MAX_IMAGE_HEIGHT: readOnly('int', () => limits.MAX_IMAGE_SIDE),
  MAX_IMAGE_PIXELS: readOnly('int', () => limits.MAX_IMAGE_PIXELS),
  MAX_IMAGE_BYTES: readOnly('int', () => limits.MAX_IMAGE_BYTES),

  // Text.
  GLYPH_ORIGIN: vector([0, 0]),

  // Image filters.
  FILTER_FORMAT_LINEAR: flag(false),
  FILTER_FORMAT_PREMULTIPLIED: flag(false),
  FILTER_CHANNEL_MASK: scalar('int', VG.RED | VG.GREEN | VG.BLUE | VG.ALPHA),
  MAX_KERNEL_SIZE: readOnly('int', () => limits.MAX_KERNEL_SIZE),
  MAX_SEPARABLE_KERNEL_SIZE: readOnly('int', () => limits.MAX_SEPARABLE_KERNEL_SIZE),
  MAX_GAUSSIAN_STD_DEVIATION: readOnly('float', () => limits.MAX_GAUSSIAN_STD_DEVIATION),

  // Colour transformation and blending.
  COLOR_TRANSFORM: flag(false, ({ draw }, on) => {
    draw.change({ transformsColour: on });
  }),
  COLOR_TRANSFORM_VALUES: vector([1, 1, 1, 1, 0, 0, 0, 0], ({ draw }, values, at) => {
    for (let i = 0; i < 8; i++) {
      const limit = i < 4 ? 127 : 1;
      draw.colourTransform[i] = Math.min(Math.max(finiteFloat(values[at + i]), -limit), limit);
    }
  }),
  BLEND_MODE: choice('VGBlendMode', VG.BLEND_SRC_OVER, ({ draw }, index: Blend) => {
    draw.change({ blend: index });
  }),
};

export const CONTEXT_PARAMETERS = new ParameterTable('VGParamType', SPECS);

/** Section 8.7.3: an odd last element is ignored, negative lengths count as 0, and a pattern of no length is solid. */
function usableDashes(pattern: readonly number[]): number[] {
  const dashes = pattern.slice(0, pattern.length & ~1).map((length) => Math.max(finiteFloat(length), 0));
  return dashes.some((length) => length > 0) ? dashes : [];
}
