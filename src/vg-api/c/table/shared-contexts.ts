// The C functions that stand in for EGL's contexts.

import { type Signature, signature } from '../signature.js';

export const SHARED_CONTEXTS: readonly Signature[] = [
  signature('VGContextQVG vgCreateContextQVG(void)'),
  signature('void vgDestroyContextQVG(VGContextQVG context)'),
  signature('void vgSetContextQVG(VGContextQVG context)'),
];
