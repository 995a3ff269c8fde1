// The C functions of chapter 8 that make paths and draw them.

import { coords, counted } from '../lengths.js';
import { type Signature, signature } from '../signature.js';

export const PATHS: readonly Signature[] = [
  signature(
    'VGPath vgCreatePath(VGint pathFormat, VGPathDatatype datatype, VGfloat scale, VGfloat bias, ' +
      'VGint segmentCapacityHint, VGint coordCapacityHint, VGbitfield capabilities)',
  ),
  signature('void vgClearPath(VGPath path, VGbitfield capabilities)'),
  signature('void vgDestroyPath(VGPath path)'),
  signature('VGbitfield vgGetPathCapabilities(VGPath path)'),
  signature('void vgRemovePathCapabilities(VGPath path, VGbitfield capabilities)'),
  signature(
    'void vgAppendPathData(VGPath dstPath, VGint numSegments, const VGubyte *pathSegments, const void *pathData)',
    { pathSegments: counted('numSegments'), pathData: coords('dstPath', 'pathSegments') },
  ),
  signature('void vgDrawPath(VGPath path, VGbitfield paintModes)'),
];
