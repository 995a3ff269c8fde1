// The C functions of chapters 14 and 15.

import { type Signature, signature } from '../signature.js';

export const QUERIES: readonly Signature[] = [
  signature('VGHardwareQueryResult vgHardwareQuery(VGHardwareQueryType key, VGint setting)'),
  signature('const VGubyte *vgGetString(VGStringID name)'),
];
