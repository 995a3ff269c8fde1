import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { encodePng } from '../../../src/codec/png.js';
import { loadSvg } from '../../../src/index.js';
import { Bitmap } from '../../../src/scene/index.js';
import { LIMITS } from '../../../src/svg/limits.js';
import { scratchFolder } from '../../scratch.js';
import { drawnLike, svgOf } from '../../support/letters.js';

const RED_OVER_BLUE = encodePng({ width: 1, height: 2, data: Uint8Array.of(255, 0, 0, 255, 0, 0, 255, 255) });

function folders() {
  const outside = scratchFolder();
  const rootDir = join(outside, 'root');
  const baseDir = join(rootDir, 'base');
  mkdirSync(baseDir, { recursive: true });
  writeFileSync(join(outside, 'private.png'), RED_OVER_BLUE);
  writeFileSync(join(rootDir, 'two tone.png'), RED_OVER_BLUE);
  writeFileSync(join(rootDir, 'inner.svg'), svgOf('<image id="i" href="two%20tone.png"/>', 1, 2));
  writeFileSync(join(rootDir, 'loop.svg'), svgOf('<image href="loop.svg"/>'));
  writeFileSync(join(baseDir, 'sheet.css'), '@import "sheet.css"; .top { fill: red } rect { fill: blue }');
  symlinkSync(outside, join(baseDir, 'escape'), 'junction');
  return { outside, rootDir, baseDir };
}

test.each([
  `<image href="data:;base64,${Buffer.from(RED_OVER_BLUE).toString('base64').replace(/.{20}/g, '$&\n')}"/>`,
  '<image href="../two%20tone.png"/>',
  '<image href="../inner.svg" width="1"/>',
  '<use href="../inner.svg#i"/>',
  '<style>@import url(sheet.css);</style><rect width="1" height="2"/><rect class="top" width="1" height="1"/>',
  '<defs><image href="never-drawn.png"/></defs><image href="../two tone.png"/>',
])('%s is loaded', async (body) => {
  expect(await drawnLike('R./B.', body, folders())).toBe('R./B.');
});

test.each([
  ['../../private.png', /lies outside/],
  ['../../absent.png', /lies outside/],
  ['escape/private.png', /lies outside/],
  ['absent.png', /no such file/],
  ['.', /no such file/],
  ['../loop.svg', /links back to itself/],
  ['https://images.invalid/a.png', /nothing is fetched/],
])('%s is refused', async (link, message) => {
  await expect(drawnLike('.', `<image href="${link}"/>`, folders())).rejects.toThrow(message);
});

test('a file URL obeys the root, which is baseDir by default and otherwise nothing', async () => {
  const { rootDir, baseDir } = folders();
  const body = `<image href="${pathToFileURL(join(rootDir, 'two tone.png'))}"/>`;
  expect(await drawnLike('R/B', body, { rootDir })).toBe('R/B');
  await expect(drawnLike('.', body, { baseDir })).rejects.toThrow(/lies outside/);
  await expect(drawnLike('.', body)).rejects.toThrow(/only if baseDir or rootDir is given/);
});

test('an image that is embedded twice is decoded once', async () => {
  const image = `<image href="data:;base64,${Buffer.from(RED_OVER_BLUE).toString('base64')}"/>`;
  const { root } = await loadSvg(svgOf(image + image));
  const [first, second] = [...root.descendants()].filter((node) => node instanceof Bitmap);
  expect(second).not.toBe(first);
  expect(second.pixels).toBe(first.pixels);
});

/** Its header claims a size that its rows do not have. */
function imageClaiming(width: number, height: number) {
  const file = Buffer.from(RED_OVER_BLUE);
  file.writeUInt32BE(width, 16);
  file.writeUInt32BE(height, 20);
  return `<image href="data:;base64,${file.toString('base64')}"/>`;
}

test('only the images that are drawn count towards the limit on pixels', async () => {
  const [small, largest] = [imageClaiming(1, 2), imageClaiming(LIMITS.side, LIMITS.side)];
  expect(await drawnLike('R/B', `<g display="none">${largest}</g>${small}`)).toBe('R/B');
  await expect(drawnLike('R/B', small + largest)).rejects.toThrow(/the images have more than 268435456 pixels in all/);
  await expect(drawnLike('.', imageClaiming(LIMITS.side + 1, 1))).rejects.toThrow(/it is 16385x1, but a side/);
});

test('an image that fails counts once towards that limit, however often it is used', async () => {
  const damaged = imageClaiming(LIMITS.side, LIMITS.side / 2);
  const { warnings } = await loadSvg(svgOf(damaged.repeat(3)), { lenient: true });
  expect(warnings).toEqual(Array(3).fill(expect.stringContaining('the PNG file is damaged')));
});

test('an image in a hidden group is drawn by a use of it', async () => {
  const image = imageClaiming(1, 2).replace('<image', '<image id="i"');
  expect(await drawnLike('R/B', `<g display="none">${image}</g><use href="#i"/>`)).toBe('R/B');
});
