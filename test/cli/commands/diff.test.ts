import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { encodePng } from '../../../src/codec/png.js';
import { scratchFolder } from '../../scratch.js';
import { expectFailure, queenvg, readPicture } from '../run.js';

/** `a.png` is 10x10 and white. `b.png` has its first pixel black. */
function pictures() {
  const folder = scratchFolder();
  const data = new Uint8Array(400).fill(255);
  writeFileSync(join(folder, 'a.png'), encodePng({ width: 10, height: 10, data }));
  writeFileSync(join(folder, 'wide.png'), encodePng({ width: 20, height: 5, data }));
  writeFileSync(join(folder, 'b.png'), encodePng({ width: 10, height: 10, data: data.fill(0, 0, 3) }));
  writeFileSync(join(folder, 'text.png'), 'not a picture');
  return folder;
}

test('equal pictures match', () => {
  const { status, stdout } = queenvg(pictures(), 'diff', 'a.png', 'a.png');
  expect(status).toBe(0);
  expect(stdout).toMatch(/Differing pixels +0 \(0%\)[^]*PSNR +infinite/);
});

test('one black pixel in a hundred is counted, drawn in red, and exits with 1', () => {
  const folder = pictures();
  const { status, stdout } = queenvg(folder, 'diff', 'a.png', 'b.png', '--json', '-o', 'd.png');
  expect(status).toBe(1);
  expect(JSON.parse(stdout)).toMatchObject({ match: false, differingPixels: 1, differingPercent: 1, psnr: 20 });
  expect(readPicture(folder, 'd.png').at(0, 0)).toEqual([255, 0, 0, 255]);
});

test.each([
  ['1', 0],
  ['0.99', 1],
])('--max-percent %s exits with %i', (limit, status) => {
  expect(queenvg(pictures(), 'diff', 'a.png', 'b.png', '--max-percent', limit).status).toBe(status);
});

test.each([
  [['a.png', 'gone.png'], /cannot read 'gone.png': no such file/],
  [['a.png', 'two\nlines.png'], /cannot read 'two lines.png'/],
  [['text.png', 'a.png'], /cannot read 'text.png': not a PNG file/],
  [['a.png', 'wide.png', '-o', 'd.png'], /differ in size: 10x10 and 20x5/],
  [['a.png', 'b.png', '--threshold', '2'], /--threshold.*from 0 to 1/],
  [['a.png', 'b.png', '-o', './b.png'], /one of the command's inputs/],
  [['a.png'], /missing required argument/],
])('%j fails in one line and changes no file', (args, cause) => {
  const folder = pictures();
  const contents = () => readdirSync(folder).map((name) => [name, readFileSync(join(folder, name))]);
  const before = contents();
  expectFailure(queenvg(folder, 'diff', ...args), cause);
  expect(contents()).toEqual(before);
});
