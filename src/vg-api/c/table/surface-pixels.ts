// The C functions of section 10.9.

import { PIXELS } from '../lengths.js';
import { type Signature, signature } from '../signature.js';

export const SURFACE_PIXELS: readonly Signature[] = [
  signature(
    'void vgReadPixels(void *data, VGint dataStride, VGImageFormat dataFormat, ' +
      'VGint sx, VGint sy, VGint width, VGint height)',
    { data: PIXELS },
  ),
];
