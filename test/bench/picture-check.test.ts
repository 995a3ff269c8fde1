import { expect, test } from 'vitest';
import { viewOf } from '../../bench/modes.js';
import { checkPicture } from '../../bench/picture-check.js';
import { bundledTiger } from '../../bench/scene.js';
import { SkiaPlayer } from '../../bench/skia-player.js';

const size = { width: 640, height: 480 };
const tiger = bundledTiger();
const WHITE = Uint8Array.of(255, 255, 255, 255);

function draw(scene, shift = 0) {
  const player = new SkiaPlayer(scene, size);
  const view = viewOf(scene, size, 0);
  player.drawFrame(view.with(4, view[4] + shift));
  return player.pixels();
}

const passes = (picture) => checkPicture(picture, draw(tiger), size, WHITE).passed;

test('a tenth of a pixel is forgiven', () => {
  expect(passes(draw(tiger, 0.1))).toBe(true);
});

test.each([
  ['a blank picture', () => draw({ ...tiger, draws: [] })],
  ['missing strokes', () => draw({ ...tiger, draws: tiger.draws.map((one) => ({ ...one, pen: undefined })) })],
  ['the last quarter of the draws missing', () => draw({ ...tiger, draws: tiger.draws.slice(0, 180) })],
  ['a shift of one pixel', () => draw(tiger, 1)],
  ['colours that are 3% too dark', () => draw(tiger).map((byte, i) => (i % 4 === 3 ? byte : byte * 0.97))],
])('%s fails', (_, picture) => {
  expect(passes(picture())).toBe(false);
});
