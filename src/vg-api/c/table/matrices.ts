// The C functions of chapter 6.

import { fixed } from '../lengths.js';
import { type Signature, signature } from '../signature.js';

export const MATRICES: readonly Signature[] = [
  signature('void vgLoadIdentity(void)'),
  signature('void vgLoadMatrix(const VGfloat *m)', { m: fixed(9) }),
  signature('void vgGetMatrix(VGfloat *m)', { m: fixed(9) }),
  signature('void vgMultMatrix(const VGfloat *m)', { m: fixed(9) }),
  signature('void vgTranslate(VGfloat tx, VGfloat ty)'),
  signature('void vgScale(VGfloat sx, VGfloat sy)'),
  signature('void vgShear(VGfloat shx, VGfloat shy)'),
  signature('void vgRotate(VGfloat angle)'),
];
