// Tiny pictures as text, a letter a pixel, so that a test's answer can be worked out by hand.
import { renderSvg, type RenderOptions } from '../../src/index.js';

const LETTERS: Record<string, string> = {
  '0,0,0,0': '.',
  '0,0,0,255': '#',
  '255,255,255,255': 'W',
  '255,0,0,255': 'R',
  '0,255,0,255': 'G',
  '0,0,255,255': 'B',
};

export function pixelAt({ data }: { data: Uint8Array }, index: number) {
  return [...data.subarray(4 * index, 4 * index + 4)];
}

/** Rows are joined by `/`. A colour that has no letter is `?`. */
export function lettersOf(image: { width: number; data: Uint8Array }) {
  const letters = Array.from({ length: image.data.length / 4 }, (_, i) => LETTERS[pixelAt(image, i).join()] ?? '?');
  return letters
    .join('')
    .match(new RegExp(`.{${image.width}}`, 'g'))!
    .join('/');
}

export function svgOf(body: string, width = 4, height = 1) {
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">${body}</svg>`;
}

/** Draws `body` at the size of the picture that is expected of it. */
export async function drawnLike(expected: string, body: string, options?: RenderOptions) {
  const rows = expected.split('/');
  return lettersOf(await renderSvg(svgOf(body, rows[0].length, rows.length), options));
}

/** In pixels, by their alpha. */
export function coveredArea(data: Uint8Array) {
  return data.reduce((sum, value, i) => sum + (i % 4 === 3 ? value / 255 : 0), 0);
}
