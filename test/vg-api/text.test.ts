import { afterEach, beforeEach, expect, test } from 'vitest';
import { type Context, createContext, VG, type VGFont, vgu } from '../../src/index.js';
import { expectError, newPath } from './recording-renderer.js';

const [NARROW, WIDE, SPACE] = [1, 0xffffffff, 32];
let vg: Context;
let font: VGFont;

/** Bars one and two pixels wide, whose paths are destroyed at once. */
beforeEach(() => {
  vg = createContext({ width: 12, height: 1, hostThreads: 1 });
  font = vg.createFont(0);
  for (const [index, width] of [
    [NARROW, 1],
    [WIDE, 2],
  ]) {
    const path = newPath(vg);
    vgu.rect(vg, path, 50, 70, width, 1);
    vg.setGlyphToPath(font, index, path, false, [50, 70], [width + 1, 0]);
    vg.destroyPath(path);
  }
  vg.setGlyphToPath(font, SPACE, VG.INVALID_HANDLE, false, [0, 0], [2, 0]);
});
afterEach(() => vg.close());

const row = () =>
  [...vg.toRgba()].flatMap((byte, i) => (i % 4 < 3 ? [] : byte === 255 ? '#' : byte ? '?' : '.')).join('');

test('glyphs follow one another by their escapements and adjustments', () => {
  vg.setfv(VG.GLYPH_ORIGIN, [1, 0]);
  vg.drawGlyphs(font, [NARROW, SPACE, WIDE], [0, -1, 1], null, VG.FILL_PATH, false);
  vg.drawGlyph(font, NARROW, VG.FILL_PATH, true);
  expect([row(), vg.getfv(VG.GLYPH_ORIGIN)]).toEqual(['.#..##..#...', [10, 0]]);
});

test('glyphs use the glyph matrix, and paths go on using theirs', () => {
  vg.translate(11, 0);
  vg.seti(VG.MATRIX_MODE, VG.MATRIX_GLYPH_USER_TO_SURFACE);
  vg.scale(2, 1);
  vg.drawGlyphs(font, [NARROW, WIDE], null, null, VG.FILL_PATH, false);
  const path = newPath(vg);
  vgu.rect(vg, path, 0, 0, 1, 1);
  vg.drawPath(path, VG.FILL_PATH);
  expect(row()).toBe('##..####...#');
});

test('a glyph can be stroked', () => {
  vg.setf(VG.STROKE_LINE_WIDTH, 2);
  vg.setfv(VG.GLYPH_ORIGIN, [2, 0]);
  vg.drawGlyph(font, NARROW, VG.STROKE_PATH, false);
  expect(row()).toBe('.###........');
});

test('with no paint modes, text is only measured', () => {
  vg.drawGlyphs(font, [WIDE, NARROW], null, [0.5, 0.25], 0, false);
  expect([row(), vg.getfv(VG.GLYPH_ORIGIN)]).toEqual(['............', [5, 0.75]]);
});

test('a run with a missing glyph draws nothing and moves nothing', () => {
  expectError(VG.ILLEGAL_ARGUMENT_ERROR, 'glyphIndices', () =>
    vg.drawGlyphs(font, [WIDE, 7], null, null, VG.FILL_PATH, false),
  );
  expectError(VG.ILLEGAL_ARGUMENT_ERROR, 'adjustmentsX', () =>
    vg.drawGlyphs(font, [WIDE], [], null, VG.FILL_PATH, false),
  );
  expect([row(), vg.getfv(VG.GLYPH_ORIGIN)]).toEqual(['............', [0, 0]]);
});

test('replacing and clearing glyphs, or destroying the font, leaves earlier draws alone', () => {
  vg.drawGlyphs(font, [WIDE, NARROW], null, null, VG.FILL_PATH, false);
  vg.setGlyphToImage(font, WIDE, VG.INVALID_HANDLE, [0, 0], [0, 0]);
  vg.clearGlyph(font, SPACE);
  expect(vg.getParameteri(font, VG.FONT_NUM_GLYPHS)).toBe(2);
  expectError(VG.ILLEGAL_ARGUMENT_ERROR, 'glyphIndex', () => vg.clearGlyph(font, SPACE));
  vg.destroyFont(font);
  expect(row()).toBe('##.#........');
});

test('an image glyph outlives its handle, mixes with path glyphs, and can stencil the paint', () => {
  const image = vg.createImage(VG.A_8, 3, 1, VG.IMAGE_QUALITY_NONANTIALIASED);
  vg.imageSubData(image, Uint8Array.of(255, 0, 255), 3, VG.A_8, 0, 0, 3, 1);
  vg.setGlyphToImage(font, 5, image, [-1, 0], [5, 0]);
  expectError(VG.IMAGE_IN_USE_ERROR, 'target', () => vg.setTargetQVG(image));
  vg.destroyImage(image);
  vg.seti(VG.IMAGE_MODE, VG.DRAW_IMAGE_STENCIL);
  vg.drawGlyphs(font, [5, NARROW, 5], null, null, VG.FILL_PATH, false);
  vg.destroyFont(font);
  expect([row(), [...vg.toRgba().subarray(4, 8)]]).toEqual(['.#.#.#..#.#.', [0, 0, 0, 255]]);
});
