import { expect, test } from 'vitest';
import { diffImages } from '../../src/report/pixel-diff.js';

const pixel = (...rgba) => ({ width: 1, height: 1, data: Uint8Array.from(rgba) });

test('an error of one level is unequal, but does not differ to the eye', () => {
  const { figures } = diffImages(pixel(10, 20, 30, 255), pixel(11, 19, 31, 255));
  expect(figures).toMatchObject({ differingPixels: 0, unequalPixels: 1, largestError: 1 });
  expect(figures.psnr).toBeCloseTo(20 * Math.log10(255));
});

test('the threshold decides what differs', () => {
  const [a, b] = [pixel(100, 100, 100, 255), pixel(110, 110, 110, 255)];
  expect([0.1, 0.01].map((threshold) => diffImages(a, b, { threshold }).figures.differingPixels)).toEqual([0, 1]);
});

test('the colour of a clear pixel does not count, but alpha does', () => {
  expect(diffImages(pixel(255, 0, 0, 0), pixel(0, 0, 0, 0)).figures).toMatchObject({
    unequalPixels: 0,
    psnr: Infinity,
  });
  expect(diffImages(pixel(0, 0, 0, 255), pixel(0, 0, 0, 0)).figures).toMatchObject({ largestError: 255 });
});
