// The C functions of chapter 11.

import { counted, fixed, orNull } from '../lengths.js';
import { type Signature, signature } from '../signature.js';

const METRICS = 'const VGfloat *glyphOrigin, const VGfloat *escapement';
const METRICS_RULES = { glyphOrigin: fixed(2), escapement: fixed(2) };
const EACH_GLYPH = counted('glyphCount');

export const TEXT: readonly Signature[] = [
  signature('VGFont vgCreateFont(VGint glyphCapacityHint)'),
  signature('void vgDestroyFont(VGFont font)'),
  signature(
    `void vgSetGlyphToPath(VGFont font, VGuint glyphIndex, VGPath path, VGboolean isHinted, ${METRICS})`,
    METRICS_RULES,
  ),
  signature(`void vgSetGlyphToImage(VGFont font, VGuint glyphIndex, VGImage image, ${METRICS})`, METRICS_RULES),
  signature('void vgClearGlyph(VGFont font, VGuint glyphIndex)'),
  signature('void vgDrawGlyph(VGFont font, VGuint glyphIndex, VGbitfield paintModes, VGboolean allowAutoHinting)'),
  signature(
    'void vgDrawGlyphs(VGFont font, VGint glyphCount, const VGuint *glyphIndices, const VGfloat *adjustments_x, ' +
      'const VGfloat *adjustments_y, VGbitfield paintModes, VGboolean allowAutoHinting)',
    { glyphIndices: EACH_GLYPH, adjustments_x: orNull(EACH_GLYPH), adjustments_y: orNull(EACH_GLYPH) },
  ),
];
