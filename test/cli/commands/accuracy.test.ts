import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../scratch.js';
import { expectFailure, queenvg } from '../run.js';

const qualities = (folder, ...flags) =>
  JSON.parse(queenvg(folder, 'accuracy', 'tiger', '--json', ...flags).stdout).qualities;

test('more samples come closer to a reference that is drawn in several pieces', () => {
  const folder = scratchFolder();
  const [aliased, faster, better] = qualities(folder, '--width', '1100', '--height', '1030', '--html', 'page.html');
  expect(faster.psnr).toBeGreaterThan(aliased.psnr + 5);
  expect(better.psnr).toBeGreaterThan(Math.max(faster.psnr, 35));
  expect(better.differingPixels).toBeLessThan(faster.differingPixels);
  expect(readFileSync(join(folder, 'page.html'), 'utf8').match(/<img/g)).toHaveLength(7);
});

test('a reference file gives the size, and matches the quality that made it', () => {
  const folder = scratchFolder();
  queenvg(folder, 'render', 'tiger', '--width', '90', '--height', '70', '--quality', 'faster', '-o', 'faster.png');
  const results = qualities(folder, '--reference', 'faster.png');
  expect(results.map(({ unequalPixels }) => unequalPixels === 0)).toEqual([false, true, false]);
  expectFailure(queenvg(folder, 'accuracy', 'tiger', '--reference', 'faster.png', '--width', '50'), /differ in size/);
  expectFailure(queenvg(folder, 'accuracy', 'tiger', '--reference', 'faster.png', '--html', 'faster.png'), /inputs/);
});
