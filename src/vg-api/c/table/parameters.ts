// The C functions of chapter 5.

import { counted } from '../lengths.js';
import { type Signature, signature } from '../signature.js';

const SET = { values: counted('count', { least: 0 }) };
const GET = { values: counted('count') };

export const PARAMETERS: readonly Signature[] = [
  signature('void vgSetf(VGParamType paramType, VGfloat value)'),
  signature('void vgSeti(VGParamType paramType, VGint value)'),
  signature('void vgSetfv(VGParamType paramType, VGint count, const VGfloat *values)', SET),
  signature('void vgSetiv(VGParamType paramType, VGint count, const VGint *values)', SET),
  signature('VGfloat vgGetf(VGParamType paramType)'),
  signature('VGint vgGeti(VGParamType paramType)'),
  signature('VGint vgGetVectorSize(VGParamType paramType)'),
  signature('void vgGetfv(VGParamType paramType, VGint count, VGfloat *values)', GET),
  signature('void vgGetiv(VGParamType paramType, VGint count, VGint *values)', GET),
  signature('void vgSetParameterf(VGHandle object, VGint paramType, VGfloat value)'),
  signature('void vgSetParameteri(VGHandle object, VGint paramType, VGint value)'),
  signature('void vgSetParameterfv(VGHandle object, VGint paramType, VGint count, const VGfloat *values)', SET),
  signature('void vgSetParameteriv(VGHandle object, VGint paramType, VGint count, const VGint *values)', SET),
  signature('VGfloat vgGetParameterf(VGHandle object, VGint paramType)'),
  signature('VGint vgGetParameteri(VGHandle object, VGint paramType)'),
  signature('VGint vgGetParameterVectorSize(VGHandle object, VGint paramType)'),
  signature('void vgGetParameterfv(VGHandle object, VGint paramType, VGint count, VGfloat *values)', GET),
  signature('void vgGetParameteriv(VGHandle object, VGint paramType, VGint count, VGint *values)', GET),
];
