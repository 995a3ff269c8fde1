// The C functions of section 7.2.

import { type Signature, signature } from '../signature.js';

const SIZE = 'VGint width, VGint height';

export const MASKING: readonly Signature[] = [
  signature(`void vgMask(VGHandle mask, VGMaskOperation operation, VGint x, VGint y, ${SIZE})`),
  signature('void vgRenderToMask(VGPath path, VGbitfield paintModes, VGMaskOperation operation)'),
  signature(`VGMaskLayer vgCreateMaskLayer(${SIZE})`),
  signature('void vgDestroyMaskLayer(VGMaskLayer maskLayer)'),
  signature(`void vgFillMaskLayer(VGMaskLayer maskLayer, VGint x, VGint y, ${SIZE}, VGfloat value)`),
  signature(`void vgCopyMask(VGMaskLayer maskLayer, VGint dx, VGint dy, VGint sx, VGint sy, ${SIZE})`),
];
