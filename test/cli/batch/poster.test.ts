import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, watch, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { renderSvg } from '../../../src/index.js';
import { scratchFolder } from '../../scratch.js';
import { BUILT_CLI, expectFailure, queenvg, readPicture } from '../run.js';

const svg = (viewBox: number[], body: string) =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="${viewBox[2]}" height="${viewBox[3]}" viewBox="${viewBox.join(' ')}">${body}</svg>`;

/** Around the origin: a layer, a mask, a gradient, a shadow and a turned filter. */
const EFFECTS = `
  <filter id="s"><feDropShadow dx="9" dy="7" stdDeviation="3"/></filter>
  <filter id="b"><feGaussianBlur stdDeviation="2"/></filter>
  <linearGradient id="g"><stop stop-color="red"/><stop offset="1" stop-color="blue"/></linearGradient>
  <mask id="m"><circle r="14" fill="#ccc"/></mask>
  <rect x="-64" y="-64" width="128" height="128" fill="white"/>
  <rect x="-40" y="-40" width="70" height="60" fill="url(#g)" filter="url(#s)"/>
  <rect x="-30" y="-10" width="60" height="20" fill="lime" filter="url(#b)" transform="rotate(30)"/>
  <g opacity="0.6" mask="url(#m)"><circle r="20" fill="gold"/><circle r="6"/></g>`;

function folderWith(text: string) {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'poster.svg'), text);
  return folder;
}

test.each([
  ['across', 16_400, 32, 4096, 16],
  ['down', 32, 16_400, 16, 512],
])('effects that lie on two tiles, %s, are as on one surface', async (_, width, height, seamX, seamY) => {
  const folder = folderWith(svg([-seamX, -seamY, width, height], EFFECTS));
  expect(queenvg(folder, 'render', 'poster.svg', '-o', 'out.png').stderr).toBe('');
  const poster = readPicture(folder, 'out.png');
  expect([poster.width, poster.height]).toEqual([width, height]);

  const { data } = await renderSvg(Buffer.from(svg([-16, -16, 32, 32], EFFECTS)));
  const errors = data.map((value, i) =>
    Math.abs(value - poster.at(seamX - 16 + ((i >> 2) % 32), seamY - 16 + (i >> 7))[i % 4]),
  );
  // In the small picture the edges lie elsewhere, so one may pass one of 16 samples. A seam would be 32 pixels long.
  expect(Math.max(...errors)).toBeLessThanOrEqual(16);
  expect(new Set([...errors].flatMap((error, i) => (error > 1 ? i >> 2 : []))).size).toBeLessThan(10);
  expect(poster.at(width - 1, height - 1)).toEqual([0, 0, 0, 0]);
});

test('a filter that would show seams is refused, and no file is left', () => {
  const body = `<filter id="f"><feOffset dx="9000"/></filter><rect width="20000" height="8" filter="url(#f)"/>`;
  const folder = folderWith(svg([0, 0, 20_000, 8], body));
  expectFailure(queenvg(folder, 'render', 'poster.svg', '-o', 'out.png'), /filter reaches too far/);
  expect(readdirSync(folder)).toEqual(['poster.svg']);
});

test('Ctrl-C in the middle of a poster leaves no file', async () => {
  const folder = scratchFolder();
  const watcher = watch(folder);
  const args = [join(BUILT_CLI, 'main.js'), 'render', 'tiger', '--width', '40000', '-o', 'out.png'];
  const command = spawn(process.execPath, args, { cwd: folder });
  await once(watcher, 'change');
  watcher.close();
  command.kill('SIGINT');
  expect(await once(command, 'exit')).toEqual([null, 'SIGINT']);
  expect(readdirSync(folder)).toEqual([]);
});
