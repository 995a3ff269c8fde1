// The C functions that stand in for EGL's surfaces.

import { type Signature, signature } from '../signature.js';

export const SURFACES: readonly Signature[] = [
  signature('VGSurfaceQVG vgCreateSurfaceQVG(VGImageFormat format, VGint width, VGint height, VGboolean mask)'),
  signature('void vgDestroySurfaceQVG(VGSurfaceQVG surface)'),
  signature('void vgResizeSurfaceQVG(VGSurfaceQVG surface, VGint width, VGint height)'),
  signature('void vgSetTargetQVG(VGHandle target)'),
  signature('void vgSetTargetRegionQVG(VGImage image, VGint x, VGint y, VGint width, VGint height)'),
];
