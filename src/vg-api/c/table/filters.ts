// The C functions of chapter 12, and of VG_QVG_svg_filters.

import { fixed, product } from '../lengths.js';
import { type Signature, signature } from '../signature.js';

const IMAGES = 'VGImage dst, VGImage src';
const WINDOW = 'VGint kernelWidth, VGint kernelHeight, VGint shiftX, VGint shiftY';
const TILING = 'VGTilingMode tilingMode';
const SCALING = `VGfloat scale, VGfloat bias, ${TILING}`;
const OUTPUT = 'VGboolean outputLinear, VGboolean outputPremultiplied';
const LIGHT = 'VGLightTypeQVG lightType, const VGfloat *light';
const kernel = product('kernelWidth', 'kernelHeight');
const table = fixed(256);
const light = fixed(11);

export const FILTERS: readonly Signature[] = [
  signature(`void vgColorMatrix(${IMAGES}, const VGfloat *matrix)`, { matrix: fixed(20) }),
  signature(`void vgConvolve(${IMAGES}, ${WINDOW}, const VGshort *kernel, ${SCALING})`, { kernel }),
  signature(
    `void vgSeparableConvolve(${IMAGES}, ${WINDOW}, const VGshort *kernelX, const VGshort *kernelY, ${SCALING})`,
    { kernelX: product('kernelWidth'), kernelY: product('kernelHeight') },
  ),
  signature(`void vgGaussianBlur(${IMAGES}, VGfloat stdDeviationX, VGfloat stdDeviationY, ${TILING})`),
  signature(
    `void vgLookup(${IMAGES}, const VGubyte *redLUT, const VGubyte *greenLUT, const VGubyte *blueLUT, ` +
      `const VGubyte *alphaLUT, ${OUTPUT})`,
    { redLUT: table, greenLUT: table, blueLUT: table, alphaLUT: table },
  ),
  signature(`void vgLookupSingle(${IMAGES}, const VGuint *lookupTable, VGImageChannel sourceChannel, ${OUTPUT})`, {
    lookupTable: table,
  }),
];

export const SVG_FILTERS: readonly Signature[] = [
  signature(`void vgConvolveQVG(${IMAGES}, ${WINDOW}, const VGfloat *kernel, VGfloat bias, ${TILING})`, { kernel }),
  signature(`void vgMorphologyQVG(${IMAGES}, VGMorphologyQVG operation, ${WINDOW}, ${TILING})`),
  signature(
    'void vgArithmeticQVG(VGImage dst, VGImage src1, VGImage src2, VGfloat k1, VGfloat k2, VGfloat k3, VGfloat k4)',
  ),
  signature(`void vgCompositeQVG(${IMAGES}, VGImage backdrop, VGBlendMode mode)`),
  signature(
    `void vgDisplaceQVG(${IMAGES}, VGImage map, VGfloat scaleX, VGfloat scaleY, ` +
      'VGImageChannel channelX, VGImageChannel channelY)',
  ),
  signature(`void vgDiffuseLightQVG(${IMAGES}, VGfloat surfaceScale, VGfloat diffuseConstant, ${LIGHT})`, { light }),
  signature(
    `void vgSpecularLightQVG(${IMAGES}, VGfloat surfaceScale, VGfloat specularConstant, ` +
      `VGfloat specularExponent, ${LIGHT})`,
    { light },
  ),
  signature(
    'void vgTurbulenceQVG(VGImage dst, const VGfloat *axisX, const VGfloat *axisY, VGint numOctaves, VGint seed, ' +
      'VGboolean fractalNoise)',
    { axisX: fixed(5), axisY: fixed(5) },
  ),
];
