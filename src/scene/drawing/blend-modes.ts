// CSS's blend modes, as OpenVG and its extensions name them.
import { VG } from '../../vg-api/constants.js';

export const BLEND_MODES = {
  normal: VG.BLEND_SRC_OVER,
  multiply: VG.BLEND_MULTIPLY,
  screen: VG.BLEND_SCREEN,
  darken: VG.BLEND_DARKEN,
  lighten: VG.BLEND_LIGHTEN,
  overlay: VG.BLEND_OVERLAY_KHR,
  'color-dodge': VG.BLEND_COLORDODGE_QVG,
  'color-burn': VG.BLEND_COLORBURN_QVG,
  'hard-light': VG.BLEND_HARDLIGHT_KHR,
  'soft-light': VG.BLEND_SOFTLIGHT_KHR,
  difference: VG.BLEND_DIFFERENCE_KHR,
  exclusion: VG.BLEND_EXCLUSION_KHR,
  hue: VG.BLEND_HUE_QVG,
  saturation: VG.BLEND_SATURATION_QVG,
  color: VG.BLEND_COLOR_QVG,
  luminosity: VG.BLEND_LUMINOSITY_QVG,
  'plus-lighter': VG.BLEND_ADDITIVE,
} as const;

export type BlendMode = keyof typeof BLEND_MODES;
