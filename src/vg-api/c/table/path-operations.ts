// The C functions of sections 8.6.5 to 8.6.12.

import { fixed, orNull, storedCoords } from '../lengths.js';
import { type Signature, signature } from '../signature.js';

const ONE = fixed(1);
const OPTIONAL = orNull(ONE);
const BOUNDS = 'VGfloat *minX, VGfloat *minY, VGfloat *width, VGfloat *height';
const BOUNDS_RULES = { minX: ONE, minY: ONE, width: ONE, height: ONE };

export const PATH_OPERATIONS: readonly Signature[] = [
  signature('void vgAppendPath(VGPath dstPath, VGPath srcPath)'),
  signature('void vgModifyPathCoords(VGPath dstPath, VGint startIndex, VGint numSegments, const void *pathData)', {
    pathData: storedCoords('dstPath', 'startIndex', 'numSegments'),
  }),
  signature('VGint vgGetCoordCountQVG(VGPath path, VGint startIndex, VGint numSegments)'),
  signature('void vgTransformPath(VGPath dstPath, VGPath srcPath)'),
  signature('VGboolean vgInterpolatePath(VGPath dstPath, VGPath startPath, VGPath endPath, VGfloat amount)'),
  signature('VGfloat vgPathLength(VGPath path, VGint startSegment, VGint numSegments)'),
  signature(
    'void vgPointAlongPath(VGPath path, VGint startSegment, VGint numSegments, VGfloat distance, ' +
      'VGfloat *x, VGfloat *y, VGfloat *tangentX, VGfloat *tangentY)',
    { x: OPTIONAL, y: OPTIONAL, tangentX: OPTIONAL, tangentY: OPTIONAL },
  ),
  signature(`void vgPathBounds(VGPath path, ${BOUNDS})`, BOUNDS_RULES),
  signature(`void vgPathTransformedBounds(VGPath path, ${BOUNDS})`, BOUNDS_RULES),
];
