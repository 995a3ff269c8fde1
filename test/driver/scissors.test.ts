import { expect, test } from 'vitest';
import { type Context, type Rect, VG } from '../../src/index.js';
import { largestDifference, pixelsOf, Random, randomScene, render, type Scene, SIZE } from '../support/scenes.js';
import { fillColumns, openSmall, picture } from '../support/small-scenes.js';

function scissor(vg: Context, ...values: number[]) {
  vg.seti(VG.SCISSORING, VG.TRUE);
  vg.setiv(VG.SCISSOR_RECTS, values);
}

function randomRects(seed: number, count: number): Rect[] {
  const random = new Random(seed);
  const whole = (least: number, most: number) => Math.floor(random.between(least, most));
  const longest = 30 + 150 / count;
  return Array.from({ length: count }, () => ({
    x: whole(-10, SIZE.width - 40),
    y: whole(-10, SIZE.height - 30),
    width: whole(12, longest),
    height: whole(12, longest),
  }));
}

const scissored =
  (rects: Rect[], scene: Scene): Scene =>
  (vg) => {
    scissor(vg, ...rects.flatMap(({ x, y, width, height }) => [x, y, width, height]));
    scene(vg);
  };

const mixedScene = (seed: number) =>
  randomScene(seed, (vg, random) =>
    vg.seti(VG.BLEND_MODE, random.pick([VG.BLEND_SRC_OVER, VG.BLEND_SRC_OVER, VG.BLEND_SRC])),
  );

test.each([
  [1, {}],
  [2, { format: VG.sRGBA_8888 }],
  [7, { format: VG.sRGB_565 }],
  [40, {}],
  [256, { format: VG.sRGBA_4444 }],
  [1, { machine: 'paper' }],
  [9, { machine: 'paper', hostThreads: 2 }],
  [9, { schedule: 'streamed', tolerance: 0.01 }],
  [9, { schedule: 'object' }],
] as const)('%i rectangles decide which pixels change, and never how (%j)', (count, options) => {
  const rects = randomRects(count, count);
  const whole = new Uint32Array(render(mixedScene(count), options).buffer);
  const blank = new Uint32Array(render(() => undefined, options).buffer);
  const isInside = (x: number, y: number) =>
    rects.some((rect) => x >= rect.x && x < rect.x + rect.width && y >= rect.y && y < rect.y + rect.height);
  const expected = whole.map((pixel, i) => (isInside(i % SIZE.width, Math.floor(i / SIZE.width)) ? pixel : blank[i]));
  expect(expected.some((pixel, i) => pixel !== blank[i])).toBe(true);
  expect(largestDifference(render(scissored(rects, mixedScene(count)), options), new Uint8Array(expected.buffer))).toBe(
    0,
  );
});

test('empty rectangles are ignored, and with none left nothing is drawn', () => {
  const vg = openSmall();
  scissor(vg, 0, 0, 0, 1, 5, 0, -3, 1);
  fillColumns(vg);
  expect(picture(vg)).toBe('......');
  scissor(vg, 0, 0, 0, 1, 4, 0, 2 ** 31 - 1, 2 ** 31 - 1, -(2 ** 31), -5, 2 ** 31 - 1, 9);
  fillColumns(vg);
  expect(picture(vg)).toBe('....##');
});

test('a batched draw keeps the rectangles that it was made with', () => {
  const vg = openSmall();
  scissor(vg, 0, 0, 1, 1, 2, 0, 1, 1);
  fillColumns(vg);
  scissor(vg, 3, 0, 1, 1, 5, 0, 1, 1);
  fillColumns(vg);
  vg.seti(VG.SCISSORING, VG.FALSE);
  expect(picture(vg)).toBe('#.##.#');
});

test('clears, images and pixel writes are scissored, and reads are not', () => {
  const vg = openSmall({ height: 4 });
  const white = new Uint8Array(24).fill(255);
  const image = vg.createImage(VG.sRGBA_8888, 6, 1, VG.IMAGE_QUALITY_FASTER);
  scissor(vg, 1, 0, 1, 4, 3, 0, 2, 4);
  vg.imageSubData(image, white, 24, VG.sRGBA_8888, 0, 0, 6, 1);
  vg.drawImage(image);
  vg.setPixels(0, 1, image, 0, 0, 6, 1);
  vg.writePixels(white, 24, VG.sRGBA_8888, 0, 2, 6, 1);
  vg.setfv(VG.CLEAR_COLOR, [0, 0, 0, 1]);
  vg.clear(0, 3, 6, 1);
  expect(picture(vg)).toBe('.#.##. .#.##. .#.##. .#.##.');
  scissor(vg, 0, 0, 1, 4);
  vg.clear(0, 0, 6, 4);
  expect(picture(vg)).toBe('##.##. ##.##. ##.##. ##.##.');
});

test('copyPixels reads every rectangle before it writes any', () => {
  const vg = openSmall();
  vg.writePixels(Uint8Array.of(1, 2, 3, 4, 5, 6), 6, VG.A_8, 0, 0, 6, 1);
  scissor(vg, 0, 0, 3, 1, 2, 0, 3, 1);
  vg.copyPixels(0, 0, -1, 0, 6, 1);
  expect([...pixelsOf(vg).filter((_, i) => i % 4 === 3)]).toEqual([1, 1, 2, 3, 4, 6]);
});
