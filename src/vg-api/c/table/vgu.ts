// The C functions of chapter 17, the utility library.

import { counted, fixed } from '../lengths.js';
import { type Signature, signature } from '../signature.js';

const RECT = 'VGfloat x, VGfloat y, VGfloat width, VGfloat height';
const MATRIX = { matrix: fixed(9) };

const quad = (prefix: string): string =>
  [0, 1, 2, 3].map((i) => `VGfloat ${prefix}x${i}, VGfloat ${prefix}y${i}`).join(', ');

export const UTILITIES: readonly Signature[] = [
  signature('VGUErrorCode vguLine(VGPath path, VGfloat x0, VGfloat y0, VGfloat x1, VGfloat y1)'),
  signature('VGUErrorCode vguPolygon(VGPath path, const VGfloat *points, VGint count, VGboolean closed)', {
    points: counted('count', { times: 2 }),
  }),
  signature(`VGUErrorCode vguRect(VGPath path, ${RECT})`),
  signature(`VGUErrorCode vguRoundRect(VGPath path, ${RECT}, VGfloat arcWidth, VGfloat arcHeight)`),
  signature('VGUErrorCode vguEllipse(VGPath path, VGfloat cx, VGfloat cy, VGfloat width, VGfloat height)'),
  signature(`VGUErrorCode vguArc(VGPath path, ${RECT}, VGfloat startAngle, VGfloat angleExtent, VGUArcType arcType)`),
  signature(`VGUErrorCode vguComputeWarpQuadToSquare(${quad('s')}, VGfloat *matrix)`, MATRIX),
  signature(`VGUErrorCode vguComputeWarpSquareToQuad(${quad('d')}, VGfloat *matrix)`, MATRIX),
  signature(`VGUErrorCode vguComputeWarpQuadToQuad(${quad('d')}, ${quad('s')}, VGfloat *matrix)`, MATRIX),
];
