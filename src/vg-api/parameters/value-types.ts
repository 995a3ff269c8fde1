// Which values go with which parameter, for the compiler.

import type { Bitfield, Enum, VG } from '../constants.js';

interface EnumeratedValues {
  [VG.MATRIX_MODE]: Enum<'VGMatrixMode'>;
  [VG.FILL_RULE]: Enum<'VGFillRule'>;
  [VG.IMAGE_QUALITY]: Enum<'VGImageQuality'>;
  [VG.RENDERING_QUALITY]: Enum<'VGRenderingQuality'>;
  [VG.BLEND_MODE]: Enum<'VGBlendMode'>;
  [VG.IMAGE_MODE]: Enum<'VGImageMode'>;
  [VG.COLOR_TRANSFORM]: Enum<'VGboolean'>;
  [VG.STROKE_CAP_STYLE]: Enum<'VGCapStyle'>;
  [VG.STROKE_JOIN_STYLE]: Enum<'VGJoinStyle'>;
  [VG.STROKE_DASH_PHASE_RESET]: Enum<'VGboolean'>;
  [VG.MASKING]: Enum<'VGboolean'>;
  [VG.SCISSORING]: Enum<'VGboolean'>;
  [VG.PIXEL_LAYOUT]: Enum<'VGPixelLayout'>;
  [VG.SCREEN_LAYOUT]: Enum<'VGPixelLayout'>;
  [VG.FILTER_FORMAT_LINEAR]: Enum<'VGboolean'>;
  [VG.FILTER_FORMAT_PREMULTIPLIED]: Enum<'VGboolean'>;
  [VG.FILTER_CHANNEL_MASK]: Bitfield<'VGImageChannel'>;
  [VG.PATH_DATATYPE]: Enum<'VGPathDatatype'>;
  [VG.PAINT_TYPE]: Enum<'VGPaintType'>;
  [VG.PAINT_COLOR_RAMP_SPREAD_MODE]: Enum<'VGColorRampSpreadMode'>;
  [VG.PAINT_COLOR_RAMP_PREMULTIPLIED]: Enum<'VGboolean'>;
  [VG.PAINT_PATTERN_TILING_MODE]: Enum<'VGTilingMode'>;
  [VG.IMAGE_FORMAT]: Enum<'VGImageFormat'>;
}

export type ContextParameter = Enum<'VGParamType'>;
export type ObjectParameter =
  Enum<'VGPathParamType'> | Enum<'VGPaintParamType'> | Enum<'VGImageParamType'> | Enum<'VGFontParamType'>;

/** The value of a scalar parameter. */
export type ParameterValue<Token> = number & (Token extends keyof EnumeratedValues ? EnumeratedValues[Token] : unknown);
