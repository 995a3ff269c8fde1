// The C functions of sections 10.9 and 10.10.

import { PIXELS } from '../lengths.js';
import { type Signature, signature } from '../signature.js';

export const SURFACE_PIXELS: readonly Signature[] = [
  signature('void vgSetPixels(VGint dx, VGint dy, VGImage src, VGint sx, VGint sy, VGint width, VGint height)'),
  signature(
    'void vgWritePixels(const void *data, VGint dataStride, VGImageFormat dataFormat, ' +
      'VGint dx, VGint dy, VGint width, VGint height)',
    { data: PIXELS },
  ),
  signature('void vgGetPixels(VGImage dst, VGint dx, VGint dy, VGint sx, VGint sy, VGint width, VGint height)'),
  signature(
    'void vgReadPixels(void *data, VGint dataStride, VGImageFormat dataFormat, ' +
      'VGint sx, VGint sy, VGint width, VGint height)',
    { data: PIXELS },
  ),
  signature('void vgCopyPixels(VGint dx, VGint dy, VGint sx, VGint sy, VGint width, VGint height)'),
];
