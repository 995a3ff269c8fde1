// The C functions of chapter 4.

import { type Signature, signature } from '../signature.js';

export const DRAWING_CONTEXT: readonly Signature[] = [
  signature('VGErrorCode vgGetError(void)'),
  signature('void vgFlush(void)'),
  signature('void vgFinish(void)'),
];
