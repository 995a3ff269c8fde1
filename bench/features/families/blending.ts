/** A translucent disc over a translucent picture: each blend mode that a canvas has, and other kinds of surface. */
import { ImageData, type SKRSContext2D } from '@napi-rs/canvas';
import { type ContextOptions, type Enum, VG } from 'queenvg';
import type { Feature } from '../feature.js';
import { skiaDisc, useColour, vgDisc, waves } from '../materials.js';

type Operator = SKRSContext2D['globalCompositeOperation'];

const MODES: Partial<Record<Operator, Enum<'VGBlendMode'>>> = {
  copy: VG.BLEND_SRC,
  'destination-over': VG.BLEND_DST_OVER,
  'source-in': VG.BLEND_SRC_IN,
  'destination-in': VG.BLEND_DST_IN,
  'source-out': VG.BLEND_SRC_OUT_KHR,
  'destination-out': VG.BLEND_DST_OUT_KHR,
  'source-atop': VG.BLEND_SRC_ATOP_KHR,
  'destination-atop': VG.BLEND_DST_ATOP_KHR,
  xor: VG.BLEND_XOR_KHR,
  lighter: VG.BLEND_ADDITIVE,
  multiply: VG.BLEND_MULTIPLY,
  screen: VG.BLEND_SCREEN,
  darken: VG.BLEND_DARKEN,
  lighten: VG.BLEND_LIGHTEN,
  overlay: VG.BLEND_OVERLAY_KHR,
  'hard-light': VG.BLEND_HARDLIGHT_KHR,
  'soft-light': VG.BLEND_SOFTLIGHT_KHR,
  'color-dodge': VG.BLEND_COLORDODGE_QVG,
  'color-burn': VG.BLEND_COLORBURN_QVG,
  difference: VG.BLEND_DIFFERENCE_KHR,
  exclusion: VG.BLEND_EXCLUSION_KHR,
  hue: VG.BLEND_HUE_QVG,
  saturation: VG.BLEND_SATURATION_QVG,
  color: VG.BLEND_COLOR_QVG,
  luminosity: VG.BLEND_LUMINOSITY_QVG,
};
const UNBOUNDED = ['copy', 'source-in', 'destination-in', 'source-out', 'destination-atop'];

function disc(name: string, operator: Operator, options?: Partial<ContextOptions>, opaque = false): Feature {
  return {
    name,
    options,
    unlike: UNBOUNDED.includes(operator) ? 'A canvas also clears what lies outside the shape.' : undefined,
    queenvg(vg, side) {
      const path = vgDisc(vg, side);
      vg.writePixels(waves(side, opaque), 4 * side, VG.sABGR_8888, 0, 0, side, side);
      vg.seti(VG.BLEND_MODE, MODES[operator] ?? VG.BLEND_SRC_OVER);
      useColour(vg, 0xd0803099);
      return () => vg.drawPath(path, VG.FILL_PATH);
    },
    skia(canvas, side) {
      const path = skiaDisc(side);
      canvas.putImageData(new ImageData(waves(side, opaque), side, side), 0, 0);
      canvas.globalCompositeOperation = operator;
      canvas.fillStyle = '#d0803099';
      return () => canvas.fill(path);
    },
  };
}

export const FEATURES: Feature[] = [
  disc('source-over', 'source-over'),
  ...(Object.keys(MODES) as Operator[]).map((operator) => disc(operator, operator)),
  // A canvas has one format, so these are beside Skia's premultiplied one.
  disc('on straight alpha', 'source-over', { format: VG.sRGBA_8888 }),
  disc('on RGB565', 'source-over', { format: VG.sRGB_565 }, true),
  { ...disc('coverage in linear light', 'source-over', { coverageMix: 'linear' }), skia: undefined },
];
