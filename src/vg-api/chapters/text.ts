import { finiteFloat } from '../../geometry/float32.js';
import { Matrix } from '../../geometry/matrix.js';
import { type Flag, FILL_PATH, requireArray, requirePaintModes, STROKE_PATH } from '../arguments.js';
import { Chapter } from '../chapter.js';
import { type Bitfield, VG } from '../constants.js';
import type { ContextState } from '../context-state.js';
import { illegalArgument } from '../errors.js';
import type { VGFont, VGImage, VGPath } from '../handles.js';
import { FontObject, type Glyph } from '../objects/font.js';
import { usableImage } from '../objects/image.js';
import { PathObject } from '../objects/path.js';

type Adjustments = ArrayLike<number> | null;

/** Chapter 11: fonts and text. Glyphs are drawn where they are placed: nothing is hinted. */
export class TextCalls extends Chapter {
  /** Makes a font with no glyphs. The hint must not be negative, and is not needed otherwise. */
  createFont(glyphCapacityHint: number): VGFont {
    if (glyphCapacityHint < 0)
      throw illegalArgument('glyphCapacityHint', `must be at least 0, not ${glyphCapacityHint}`);
    return this.state.objects.add(FontObject, new FontObject()) as VGFont;
  }

  /** Ends a font's handle, and lets go of its paths and images. */
  destroyFont(font: VGFont): void {
    this.state.objects.destroy(FontObject, font, 'font');
  }

  /**
   * Defines a glyph by a path, which the font keeps even if it is destroyed, or by `VG.INVALID_HANDLE` for a space.
   * `glyphOrigin` is the path's point that lands on the text position, and `escapement` is how far that then moves.
   */
  setGlyphToPath(
    font: VGFont,
    glyphIndex: number,
    path: VGPath,
    _isHinted: Flag,
    glyphOrigin: ArrayLike<number>,
    escapement: ArrayLike<number>,
  ): void {
    const { objects } = this.state;
    const object = objects.get(FontObject, font, 'font');
    const shape = path === VG.INVALID_HANDLE ? undefined : objects.get(PathObject, path, 'path');
    object.set(glyphIndex, newGlyph(shape, glyphOrigin, escapement));
  }

  /** Defines a glyph by an image, as `setGlyphToPath` does by a path. It is drawn in the `VG.IMAGE_MODE`. */
  setGlyphToImage(
    font: VGFont,
    glyphIndex: number,
    image: VGImage,
    glyphOrigin: ArrayLike<number>,
    escapement: ArrayLike<number>,
  ): void {
    const { objects } = this.state;
    const object = objects.get(FontObject, font, 'font');
    const shape = image === VG.INVALID_HANDLE ? undefined : usableImage(objects, image, 'image');
    object.set(glyphIndex, newGlyph(shape, glyphOrigin, escapement));
  }

  /** Removes a glyph from a font. */
  clearGlyph(font: VGFont, glyphIndex: number): void {
    this.state.objects.get(FontObject, font, 'font').clear(glyphIndex);
  }

  /**
   * Draws a glyph at `VG.GLYPH_ORIGIN`, through `VG.MATRIX_GLYPH_USER_TO_SURFACE`, and moves the origin on by the
   * glyph's escapement. With `paintModes` 0 it only moves the origin, which measures text.
   */
  drawGlyph(font: VGFont, glyphIndex: number, paintModes: Bitfield<'VGPaintMode'>, _allowAutoHinting: Flag): void {
    const glyph = this.state.objects.get(FontObject, font, 'font').glyph(glyphIndex, 'glyphIndex');
    drawRun(this.state, [glyph], null, null, paintModes);
  }

  /** Draws glyphs in turn, as `drawGlyph` does. The adjustments, or null, add to each escapement, as kerning does. */
  drawGlyphs(
    font: VGFont,
    glyphIndices: ArrayLike<number>,
    adjustmentsX: Adjustments,
    adjustmentsY: Adjustments,
    paintModes: Bitfield<'VGPaintMode'>,
    _allowAutoHinting: Flag,
  ): void {
    const object = this.state.objects.get(FontObject, font, 'font');
    requireArray('glyphIndices', glyphIndices, 1);
    const count = glyphIndices.length;
    if (adjustmentsX) requireArray('adjustmentsX', adjustmentsX, count);
    if (adjustmentsY) requireArray('adjustmentsY', adjustmentsY, count);
    const glyphs = [];
    for (let i = 0; i < count; i++) glyphs.push(object.glyph(glyphIndices[i], 'glyphIndices'));
    drawRun(this.state, glyphs, adjustmentsX, adjustmentsY, paintModes);
  }
}

function newGlyph(shape: Glyph['shape'], origin: ArrayLike<number>, escapement: ArrayLike<number>): Glyph {
  requireArray('glyphOrigin', origin, 2);
  requireArray('escapement', escapement, 2);
  return {
    shape,
    originX: finiteFloat(origin[0]),
    originY: finiteFloat(origin[1]),
    escapementX: finiteFloat(escapement[0]),
    escapementY: finiteFloat(escapement[1]),
  };
}

/** The origin rounds to float32 after each glyph, so a run lands exactly where single glyphs would. */
function drawRun(
  { renderer, draw, parameters, glyphToSurface }: ContextState,
  glyphs: readonly Glyph[],
  adjustmentsX: Adjustments,
  adjustmentsY: Adjustments,
  paintModes: number,
): void {
  if (paintModes !== 0) requirePaintModes(paintModes);
  let [x, y] = parameters.getVector(VG.GLYPH_ORIGIN, false);
  const { pathToSurface } = draw;
  const placed = (draw.pathToSurface = new Matrix());
  try {
    for (let i = 0; i < glyphs.length; i++) {
      const { shape, originX, originY, escapementX, escapementY } = glyphs[i];
      if (shape !== undefined && paintModes !== 0) {
        placed.copyAffine(glyphToSurface);
        placed.translate(x - originX, y - originY);
        if (shape instanceof PathObject) {
          if (paintModes & FILL_PATH) renderer.fillPath(draw, shape);
          if (paintModes & STROKE_PATH) renderer.strokePath(draw, shape);
        } else {
          renderer.images.draw(draw, shape.pixels, placed);
        }
      }
      x = Math.fround(x + escapementX + (adjustmentsX ? finiteFloat(adjustmentsX[i]) : 0));
      y = Math.fround(y + escapementY + (adjustmentsY ? finiteFloat(adjustmentsY[i]) : 0));
    }
  } finally {
    draw.pathToSurface = pathToSurface;
  }
  parameters.setVector(VG.GLYPH_ORIGIN, [x, y], false);
}
