/** A page of small glyphs, from a path and from an image. A canvas has no such fonts, so it draws each in turn. */
import { Path2D, type SKRSContext2D } from '@napi-rs/canvas';
import { type Context, VG, type VGFont, vgu } from 'queenvg';
import type { Feature } from '../feature.js';
import { skiaImage, vgImage } from '../materials.js';

const CELL = 16;
/** The width and height of the two edges of a letter O. */
const OVALS = [
  [11, 14],
  [7, 11],
];

function vgPage(vg: Context, side: number, define: (font: VGFont) => void): () => void {
  const font = vg.createFont(1);
  const line = new Uint32Array(side / CELL);
  define(font);
  return () => {
    for (let y = 0; y < side; y += CELL) {
      vg.setfv(VG.GLYPH_ORIGIN, [0, y]);
      vg.drawGlyphs(font, line, null, null, VG.FILL_PATH, false);
    }
  };
}

function skiaPage(side: number, draw: (x: number, y: number) => void): () => void {
  return () => {
    for (let y = 0; y < side; y += CELL) for (let x = 0; x < side; x += CELL) draw(x, y);
  };
}

function fillAt(canvas: SKRSContext2D, path: Path2D, x: number, y: number): void {
  canvas.setTransform(1, 0, 0, 1, x, y);
  canvas.fill(path, 'evenodd');
}

export const FEATURES: Feature[] = [
  {
    name: 'path glyphs',
    queenvg: (vg, side) =>
      vgPage(vg, side, (font) => {
        const path = vg.createPath(VG.PATH_FORMAT_STANDARD, VG.PATH_DATATYPE_F, 1, 0, 0, 0, VG.PATH_CAPABILITY_ALL);
        for (const [width, height] of OVALS) vgu.ellipse(vg, path, CELL / 2, CELL / 2, width, height);
        vg.setGlyphToPath(font, 0, path, false, [0, 0], [CELL, 0]);
      }),
    skia(canvas, side) {
      const path = new Path2D();
      for (const [width, height] of OVALS) {
        path.moveTo((CELL + width) / 2, CELL / 2);
        path.ellipse(CELL / 2, CELL / 2, width / 2, height / 2, 0, 0, 2 * Math.PI);
      }
      return skiaPage(side, (x, y) => fillAt(canvas, path, x, y));
    },
  },
  {
    name: 'image glyphs',
    queenvg: (vg, side) =>
      vgPage(vg, side, (font) => vg.setGlyphToImage(font, 0, vgImage(vg, CELL), [0, 0], [CELL, 0])),
    skia(canvas, side) {
      const image = skiaImage(CELL);
      return skiaPage(side, (x, y) => canvas.drawImage(image, x, y));
    },
  },
];
