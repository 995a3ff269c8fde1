// The C functions of chapter 9.

import { type Signature, signature } from '../signature.js';

export const PAINT: readonly Signature[] = [
  signature('VGPaint vgCreatePaint(void)'),
  signature('void vgDestroyPaint(VGPaint paint)'),
  signature('void vgSetPaint(VGPaint paint, VGbitfield paintModes)'),
  signature('VGPaint vgGetPaint(VGPaintMode paintMode)'),
  signature('void vgSetColor(VGPaint paint, VGuint rgba)'),
  signature('VGuint vgGetColor(VGPaint paint)'),
  signature('void vgPaintPattern(VGPaint paint, VGImage pattern)'),
];
