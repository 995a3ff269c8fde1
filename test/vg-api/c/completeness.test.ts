// All of OpenVG 1.1 and VGU is there. The expected figures were worked out from Khronos's openvg.h and vgu.h.

import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { VG, VGU, vgu } from '../../../src/index.js';
import { SIGNATURES } from '../../../src/vg-api/c/table.js';
import { ENUMERATIONS } from '../../../src/vg-api/enumerations.js';
import { VGU_ENUMERATIONS } from '../../../src/vg-api/vgu/constants.js';

/** Each with its number of parameters. */
const FUNCTIONS = `
  vgGetError/0 vgFlush/0 vgFinish/0 vgSetf/2 vgSeti/2 vgSetfv/3 vgSetiv/3 vgGetf/1 vgGeti/1 vgGetVectorSize/1
  vgGetfv/3 vgGetiv/3 vgSetParameterf/3 vgSetParameteri/3 vgSetParameterfv/4 vgSetParameteriv/4 vgGetParameterf/2
  vgGetParameteri/2 vgGetParameterVectorSize/2 vgGetParameterfv/4 vgGetParameteriv/4 vgLoadIdentity/0 vgLoadMatrix/1
  vgGetMatrix/1 vgMultMatrix/1 vgTranslate/2 vgScale/2 vgShear/2 vgRotate/1 vgMask/6 vgRenderToMask/3
  vgCreateMaskLayer/2 vgDestroyMaskLayer/1 vgFillMaskLayer/6 vgCopyMask/7 vgClear/4 vgCreatePath/7 vgClearPath/2
  vgDestroyPath/1 vgRemovePathCapabilities/2 vgGetPathCapabilities/1 vgAppendPath/2 vgAppendPathData/4
  vgModifyPathCoords/4 vgTransformPath/2 vgInterpolatePath/4 vgPathLength/3 vgPointAlongPath/8 vgPathBounds/5
  vgPathTransformedBounds/5 vgDrawPath/2 vgCreatePaint/0 vgDestroyPaint/1 vgSetPaint/2 vgGetPaint/1 vgSetColor/2
  vgGetColor/1 vgPaintPattern/2 vgCreateImage/4 vgDestroyImage/1 vgClearImage/5 vgImageSubData/8 vgGetImageSubData/8
  vgChildImage/5 vgGetParent/1 vgCopyImage/9 vgDrawImage/1 vgSetPixels/7 vgWritePixels/7 vgGetPixels/7
  vgReadPixels/7 vgCopyPixels/6 vgCreateFont/1 vgDestroyFont/1 vgSetGlyphToPath/6 vgSetGlyphToImage/5 vgClearGlyph/2
  vgDrawGlyph/4 vgDrawGlyphs/7 vgColorMatrix/3 vgConvolve/10 vgSeparableConvolve/11 vgGaussianBlur/5 vgLookup/8
  vgLookupSingle/6 vgHardwareQuery/2 vgGetString/1 vguLine/5 vguPolygon/4 vguRect/5 vguRoundRect/7 vguEllipse/5
  vguArc/8 vguComputeWarpQuadToSquare/9 vguComputeWarpSquareToQuad/9 vguComputeWarpQuadToQuad/17
`;

/** How many values each has, and how the SHA-256 of its sorted `NAME=value` list starts. */
const DIGESTS = {
  VGboolean: [2, '2088bfbc'],
  VGErrorCode: [9, '75bef059'],
  VGParamType: [37, 'ef78274a'],
  VGRenderingQuality: [3, '53caee81'],
  VGPixelLayout: [5, 'bdff6cc7'],
  VGMatrixMode: [5, '2d6432ce'],
  VGMaskOperation: [6, 'e876f586'],
  VGPathDatatype: [4, 'd8e91076'],
  VGPathAbsRel: [2, 'bf3ec401'],
  VGPathSegment: [13, '836572eb'],
  VGPathCommand: [24, '792f7ddb'],
  VGPathCapabilities: [13, 'b88d0726'],
  VGPathParamType: [6, '9076e66a'],
  VGCapStyle: [3, '249c9384'],
  VGJoinStyle: [3, '3ca63e7c'],
  VGFillRule: [2, '4a040a11'],
  VGPaintMode: [2, 'bfc4c1fb'],
  VGPaintParamType: [8, '4a2305eb'],
  VGPaintType: [4, 'de89a846'],
  VGColorRampSpreadMode: [3, 'efec9f12'],
  VGTilingMode: [4, '2a11a672'],
  VGImageFormat: [40, '4f03e344'],
  VGImageQuality: [3, 'dde7df69'],
  VGImageParamType: [3, 'b8d7bcec'],
  VGImageMode: [3, 'b8ba98c1'],
  VGImageChannel: [4, 'dd70ec05'],
  VGBlendMode: [10, 'b3ac68ae'],
  VGFontParamType: [1, 'b7884003'],
  VGHardwareQueryType: [2, 'f802f2c0'],
  VGHardwareQueryResult: [2, '58a8a1d4'],
  VGStringID: [4, '68c87d62'],
  VGUErrorCode: [6, '7246e246'],
  VGUArcType: [3, 'f304d01a'],
};

const isStandard = (name: string) => !/(KHR|QVG)$/.test(name);

test('the table has every function, and no other but extensions', () => {
  const standard = SIGNATURES.filter(({ name }) => isStandard(name));
  const inTable = standard.map(({ name, parameters }) => `${name}/${parameters.length}`);
  expect(inTable.sort()).toEqual(FUNCTIONS.trim().split(/\s+/).sort());
});

test('vgu has a function for each of its rows', () => {
  const methods = SIGNATURES.filter(({ name }) => name.startsWith('vgu')).map(({ method }) => method);
  expect(Object.keys(vgu).sort()).toEqual(methods.sort());
});

test.each(Object.entries(DIGESTS))('%s has every name and value', (enumeration, expected) => {
  const [prefix, constants] = enumeration.startsWith('VGU') ? ['VGU', VGU] : ['VG', VG];
  const names = Object.keys(Reflect.get({ ...ENUMERATIONS, ...VGU_ENUMERATIONS }, enumeration)).filter(isStandard);
  const list = names.map((name) => `${prefix}_${name}=${Reflect.get(constants, name)}`).sort();
  expect([list.length, createHash('sha256').update(list.join()).digest('hex').slice(0, 8)]).toEqual(expected);
});
