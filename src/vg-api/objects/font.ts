// The object behind a VGFont.

import { illegalArgument } from '../errors.js';
import { Parameters } from '../parameters/parameters.js';
import { type ParameterSpecs, ParameterTable, readOnly } from '../parameters/table.js';
import type { ImageObject } from './image.js';
import type { PathObject } from './path.js';
import { SharedObject } from './shared-object.js';

export interface Glyph {
  /** A space has none. */
  readonly shape: PathObject | ImageObject | undefined;
  readonly originX: number;
  readonly originY: number;
  readonly escapementX: number;
  readonly escapementY: number;
}

const SPECS: ParameterSpecs<FontObject, 'VGFontParamType'> = {
  FONT_NUM_GLYPHS: readOnly('int', (font) => font.glyphCount),
};
const FONT_PARAMETERS = new ParameterTable('VGFontParamType', SPECS);

/** It holds the shapes of its glyphs, so they outlive their handles. */
export class FontObject extends SharedObject {
  static readonly kind = 'font';

  readonly parameters: Parameters<FontObject> = new Parameters<FontObject>(FONT_PARAMETERS, this);
  private readonly glyphs = new Map<number, Glyph>();

  get glyphCount(): number {
    return this.glyphs.size;
  }

  glyph(index: number, argument: string): Glyph {
    const glyph = this.glyphs.get(index);
    if (glyph === undefined) throw illegalArgument(argument, `must name a glyph of the font, but ${index} is not set`);
    return glyph;
  }

  set(index: number, glyph: Glyph): void {
    if (index >>> 0 !== index) throw illegalArgument('glyphIndex', `must be an unsigned 32-bit integer, not ${index}`);
    glyph.shape?.retain();
    this.glyphs.get(index)?.shape?.release();
    this.glyphs.set(index, glyph);
  }

  clear(index: number): void {
    this.glyph(index, 'glyphIndex').shape?.release();
    this.glyphs.delete(index);
  }

  protected dispose(): void {
    for (const { shape } of this.glyphs.values()) shape?.release();
    this.glyphs.clear();
  }
}
