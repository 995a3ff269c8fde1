// `copyMask` on a wall. OpenVG cannot read a mask, so each server draws black through its part of it, and the client
// gathers the alpha of that and sends the whole back.

import type { Rect } from '../../driver/renderer.js';
import { VG } from '../../vg-api/constants.js';
import type { Context } from '../../vg-api/context.js';
import type { VGMaskLayer } from '../../vg-api/handles.js';

const PLAIN_MASKED_DRAWING = [
  [VG.MASKING, VG.TRUE],
  [VG.SCISSORING, VG.FALSE],
  [VG.COLOR_TRANSFORM, VG.FALSE],
  [VG.BLEND_MODE, VG.BLEND_SRC_OVER],
  [VG.IMAGE_MODE, VG.DRAW_IMAGE_NORMAL],
  [VG.MATRIX_MODE, VG.MATRIX_IMAGE_USER_TO_SURFACE],
] as const;

export interface Tiles {
  /** Has each server copy what it holds of the source to the corner of `layer`. */
  copyOwnPart(layer: VGMaskLayer): void;
  /** Reads the alpha of the drawing surface, each pixel from a server that holds that pixel of the source. */
  gatherAlpha(): Uint8Array;
}

/** `vg` draws on the wall, and is left as it was. `to` is the place in `layer`. */
export function copyMaskAcrossTiles(vg: Context, layer: VGMaskLayer, to: Rect, tiles: Tiles): void {
  const { width, height } = to;
  const part = vg.createMaskLayer(width, height);
  const scratch = vg.createSurfaceQVG(VG.sRGBA_8888_PRE, width, height, true);
  const whole = vg.createImage(VG.A_8, width, height, VG.IMAGE_QUALITY_NONANTIALIASED);
  try {
    tiles.copyOwnPart(part);
    vg.setTargetQVG(scratch);
    vg.mask(part, VG.SET_MASK, 0, 0, width, height);
    drawBlackThroughMask(vg);
    vg.imageSubData(whole, tiles.gatherAlpha(), width, VG.A_8, 0, 0, width, height);
    vg.mask(whole, VG.SET_MASK, 0, 0, width, height);
    vg.copyMask(layer, to.x, to.y, 0, 0, width, height);
  } finally {
    vg.setTargetQVG(VG.INVALID_HANDLE);
    vg.destroyImage(whole);
    vg.destroySurfaceQVG(scratch);
    vg.destroyMaskLayer(part);
  }
}

function drawBlackThroughMask(vg: Context): void {
  const saved = PLAIN_MASKED_DRAWING.map(([parameter]) => [parameter, vg.geti(parameter)] as const);
  for (const [parameter, value] of PLAIN_MASKED_DRAWING) vg.seti(parameter, value);
  const matrix = vg.getMatrix();
  const black = vg.createImage(VG.sRGBX_8888, 1, 1, VG.IMAGE_QUALITY_NONANTIALIASED);
  vg.loadIdentity();
  vg.scale(vg.width, vg.height);
  vg.drawImage(black);
  vg.destroyImage(black);
  vg.loadMatrix(matrix);
  for (const [parameter, value] of saved) vg.seti(parameter, value);
}
