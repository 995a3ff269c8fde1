import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createCanvas, loadImage } from '@napi-rs/canvas';
import { expect, test } from 'vitest';
import { enlarged, shrink } from '../../../bench/picture-check.js';
import { diffImages } from '../../../src/report/pixel-diff.js';
import { scratchFolder } from '../../scratch.js';
import { expectFailure, queenvg, readPicture } from '../run.js';

const PAGE_GREY = [204, 204, 204, 255];

function renderTiger(...flags) {
  const folder = scratchFolder();
  const { status, stdout, stderr } = queenvg(folder, 'render', 'tiger', '-o', 'tiger.png', ...flags);
  expect({ status, stderr, files: readdirSync(folder) }).toEqual({ status: 0, stderr: '', files: ['tiger.png'] });
  return { ...readPicture(folder, 'tiger.png'), stdout };
}

test("the Tiger is what Skia's own SVG reader makes of the bundled file", async () => {
  // Both are drawn large and shrunk: the whiskers' strokes are a tenth of a pixel wide, which each samples its own way.
  const size = { width: 612, height: 792 };
  const { width, height } = enlarged(size);
  const svg = readFileSync('assets/tiger/tiger.svg', 'utf8');
  const large = svg.replace('width="612" height="792"', `width="${width}" height="${height}"`);
  const skia = createCanvas(width, height).getContext('2d');
  skia.drawImage(await loadImage(Buffer.from(large)), 0, 0);
  const data = shrink(new Uint8Array(skia.getImageData(0, 0, width, height).data), size);
  const ours = shrink(renderTiger('--width', String(width)).data, size);
  const { figures } = diffImages({ ...size, data: ours }, { ...size, data });
  expect(figures.differingPercent).toBeLessThan(0.01);
  expect(figures.psnr).toBeGreaterThan(45);
});

test('the page is contained, on white, or fills the width', () => {
  const size = ['--width', '160', '--height', '120'];
  expect(renderTiger(...size).at(0, 0)).toEqual([255, 255, 255, 255]);
  expect(renderTiger(...size, '--fit', 'width').at(0, 0)).toEqual(PAGE_GREY);
});

test.each([
  ['rebeccapurple', [102, 51, 153, 255]],
  ['transparent', [0, 0, 0, 0]],
])('--background %s shows beside the page', (colour, expected) => {
  const picture = renderTiger('--width', '160', '--height', '120', '--background', colour);
  expect([picture.at(0, 0), picture.at(80, 0)]).toEqual([expected, PAGE_GREY]);
});

test('a better quality has more shades', () => {
  const [plain, faster, better] = ['nonantialiased', 'faster', 'better'].map((quality) => {
    const { data } = renderTiger('--width', '200', '--quality', quality);
    return new Set(new Uint32Array(Uint8Array.from(data).buffer)).size;
  });
  expect(plain).toBeLessThan(faster);
  expect(faster).toBeLessThan(better);
});

test('the machine changes who does the work, and never a pixel', () => {
  const one = renderTiger('--json', '--cores', '1');
  const paper = renderTiger('--json', '--machine', 'paper', '--host-threads', '2');
  expect(JSON.parse(one.stdout)).toMatchObject({ width: 612, height: 792, cores: 1 });
  const { workItemsPerCore } = JSON.parse(paper.stdout);
  expect(workItemsPerCore).toHaveLength(7);
  expect(Math.min(...workItemsPerCore)).toBeGreaterThan(0);
  expect(Buffer.compare(one.data, paper.data)).toBe(0);
});

test.each([
  [['tiger', '--widht', '10'], /unknown option '--widht'.*--width/],
  [['tiger', '--width', '0'], /--width.*whole number from 1 to 65000/],
  [['tiger', '--height', '10px'], /--height.*whole number/],
  [['tiger', '--width', '64000'], /64000x8282\d.*at most 65000/],
  [['tiger', '--cores', '17'], /--cores.*from 1 to 16/],
  [['tiger', '--quality', 'best'], /--quality.*nonantialiased, faster, better/],
  [['tiger', '--machine', 'cray'], /--machine.*paper/],
  [['tiger', '--background', 'blurple'], /'blurple' is not a CSS colour/],
  [['tiger', '-o', 'out.jpg'], /must end in \.png/],
  [['tiger', '-o', 'gone/out.png'], /cannot write 'gone\/out.png': no such file or directory/],
  [['tiger', '-o', 'out.png/out.png'], /cannot write .*: not a directory/],
  [['lion'], /'lion'/],
])('%j fails in one line and leaves the old file alone', (args, cause) => {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'out.png'), 'old');
  expectFailure(queenvg(folder, 'render', '-o', 'out.png', ...args), cause);
  expect(readdirSync(folder)).toEqual(['out.png']);
  expect(readFileSync(join(folder, 'out.png'), 'utf8')).toBe('old');
});
