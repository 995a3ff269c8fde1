// The C function of section 7.3.

import { type Signature, signature } from '../signature.js';

export const CLEARING: readonly Signature[] = [signature('void vgClear(VGint x, VGint y, VGint width, VGint height)')];
