// The C functions of sections 10.3 to 10.8.

import { PIXELS } from '../lengths.js';
import { type Signature, signature } from '../signature.js';

const AREA = 'VGint x, VGint y, VGint width, VGint height';
const DATA = 'void *data, VGint dataStride, VGImageFormat dataFormat';

export const IMAGES: readonly Signature[] = [
  signature('VGImage vgCreateImage(VGImageFormat format, VGint width, VGint height, VGbitfield allowedQuality)'),
  signature('void vgDestroyImage(VGImage image)'),
  signature(`void vgClearImage(VGImage image, ${AREA})`),
  signature(`void vgImageSubData(VGImage image, const ${DATA}, ${AREA})`, { data: PIXELS }),
  signature(`void vgGetImageSubData(VGImage image, ${DATA}, ${AREA})`, { data: PIXELS }),
  signature(`VGImage vgChildImage(VGImage parent, ${AREA})`),
  signature('VGImage vgGetParent(VGImage image)'),
  signature(
    'void vgCopyImage(VGImage dst, VGint dx, VGint dy, VGImage src, VGint sx, VGint sy, ' +
      'VGint width, VGint height, VGboolean dither)',
  ),
  signature('void vgDrawImage(VGImage image)'),
];
