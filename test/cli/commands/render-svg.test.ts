import { spawnSync } from 'node:child_process';
import { closeSync, mkdirSync, openSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { decodePng } from '../../../src/codec/png-decode.js';
import { encodePng } from '../../../src/codec/png.js';
import { scratchFolder } from '../../scratch.js';
import { fontFile } from '../../support/fonts.js';
import { BUILT_CLI, expectFailure, queenvg, readPicture } from '../run.js';

const RED = [255, 0, 0, 255];
const svg = (body) => `<svg xmlns="http://www.w3.org/2000/svg" width="8" height="4">${body}</svg>`;
const topLeft = (fill = 'red') => svg(`<rect width="4" height="2" fill="${fill}"/>`);
const linking = (href) => svg(`<image href="${href}" width="4" height="4"/>`);
const RED_PNG = encodePng({ width: 1, height: 1, data: Uint8Array.from(RED) });

function folderWith(files) {
  const folder = scratchFolder();
  for (const [name, content] of Object.entries<string | Uint8Array>(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

const picturesIn = (folder) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.png'))
    .map((name) => name.replaceAll(sep, '/'))
    .sort();

test('a file is drawn upright, scaled, and on nothing', () => {
  const folder = folderWith({ 'a.svg': topLeft() });
  expect(queenvg(folder, 'render', 'a.svg', '-o', 'a.png', '--scale', '2.5')).toMatchObject({ status: 0, stderr: '' });
  const { width, height, at } = readPicture(folder, 'a.png');
  expect([width, height, at(9, 4), at(10, 4)[3], at(9, 5)[3]]).toEqual([20, 10, RED, 0, 0]);
});

test('standard input is read, gzipped or not', () => {
  const folder = scratchFolder();
  const args = [join(BUILT_CLI, 'main.js'), 'render', '-', '-o', 'a.png'];
  expect(spawnSync(process.execPath, args, { cwd: folder, input: gzipSync(topLeft()) }).status).toBe(0);
  expect(readPicture(folder, 'a.png').at(0, 0)).toEqual(RED);
});

test('folders and patterns keep their subfolders, and a small batch starts no worker', () => {
  const folder = folderWith({
    'icons/a.svg': topLeft(),
    'icons/deep/b.SVGZ': gzipSync(topLeft()),
    'icons/notes.txt': '',
    'logos/x/c.svg': topLeft(),
    'logos/x/skipped.svg': topLeft(),
    'd [1].svg': topLeft(),
  });
  const inputs = ['icons', 'logos/**/c.*', 'd [1].svg', 'icons/a.svg'];
  expect(queenvg(folder, 'render', ...inputs, '--out-dir', 'out')).toMatchObject({ status: 0, stderr: '' });
  expect(picturesIn(join(folder, 'out'))).toEqual(['a.png', 'd [1].png', 'deep/b.png', 'x/c.png']);
  expect(JSON.parse(queenvg(folder, 'render', 'icons', '--out-dir', 'out', '--json').stdout).threads).toBe(1);
});

test('a pattern may start with a folder whose name looks like one', () => {
  const folder = folderWith({ 'icons (1)/[x]/a.svg': topLeft(), 'icons (1)/[x]/deep/b.svg': topLeft() });
  const pattern = join(folder, 'icons (1)/[x]/**/*.svg');
  expect(queenvg(folder, 'render', pattern, '--out-dir', 'out')).toMatchObject({ status: 0, stderr: '' });
  expect(picturesIn(join(folder, 'out'))).toEqual(['a.png', 'deep/b.png']);
});

test('a broken link in a folder is named, if it is to an SVG file', () => {
  const folder = folderWith({ 'in/a.svg': topLeft() });
  for (const name of ['b.svg', 'c.txt']) symlinkSync('absent', join(folder, 'in', name));
  expectFailure(queenvg(folder, 'render', 'in', '--out-dir', 'out'), /cannot read 'in.b.svg': no such file/);
  expect(picturesIn(join(folder, 'out'))).toEqual(['a.png']);
});

test('standard output may be a socket, or a file that is being appended to', () => {
  const folder = folderWith({ 'a.svg': topLeft(), log: 'earlier' });
  const args = [join(BUILT_CLI, 'main.js'), 'render', 'a.svg', '-o', '/dev/stdout'];
  const { stdout } = spawnSync(process.execPath, args, { cwd: folder });
  expect(decodePng(stdout).width).toBe(8);
  const log = openSync(join(folder, 'log'), 'a');
  spawnSync(process.execPath, args, { cwd: folder, stdio: ['ignore', log, 'ignore'] });
  closeSync(log);
  expect(readFileSync(join(folder, 'log'))).toEqual(Buffer.concat([Buffer.from('earlier'), stdout]));
});

test('files of one size each get their own picture and their own figures', () => {
  const names = ['a', 'b', 'c', 'd'];
  const folder = folderWith({
    ...Object.fromEntries(names.map((name) => [`${name}.svg`, topLeft()])),
    'e.svg': svg(''),
  });
  const { pictures } = JSON.parse(queenvg(folder, 'render', '*.svg', '--out-dir', '.', '--json').stdout);
  const items = pictures.map(({ workItemsPerCore }) => workItemsPerCore.reduce((sum, count) => sum + count));
  expect(items.slice(0, names.length)).toEqual(names.map(() => items[0]));
  expect([readPicture(folder, 'd.png').at(0, 0), readPicture(folder, 'e.png').at(0, 0)]).toEqual([RED, [0, 0, 0, 0]]);
});

test('a batch goes on past bad inputs, names each, and fails', () => {
  const folder = folderWith({ 'a.svg': '<svg>\n<g></svg>', 'z.svg': topLeft() });
  const { status, stderr } = queenvg(folder, 'render', 'a.svg', 'gone.svg', 'no/*.svg', 'z.svg', '--out-dir', '.');
  expect(status).toBe(2);
  expect(stderr).toMatch(/^queenvg: .*'no\/\*.svg'.*\nqueenvg: a.svg:2:.*\nqueenvg: cannot read 'gone.svg'.*\n$/);
  expect(picturesIn(folder)).toEqual(['z.png']);
});

test('a long batch is shared with workers, and each picture reaches its own file', () => {
  const filler = '<path d="M6 2h1v1z"/>'.repeat(600);
  const shades = Array.from({ length: 200 }, (_, shade) => shade);
  const files = shades.map((n) => [`in/${n}.svg`, svg(`<rect width="4" height="2" fill="rgb(${n},0,0)"/>${filler}`)]);
  const folder = folderWith({ ...Object.fromEntries(files), 'in/9x.svg': '<svg' });
  const { status, stdout } = queenvg(folder, 'render', 'in', '--out-dir', 'out', '--host-threads', '2', '--json');
  expect(status).toBe(2);
  expect(JSON.parse(stdout)).toMatchObject({ threads: 2, errors: [expect.stringContaining('9x.svg')] });
  expect(shades.map((n) => readPicture(folder, `out/${n}.png`).at(0, 0)[0])).toEqual(shades);
});

test.each([
  [['a.svg', 'b/a.svg', '--out-dir', 'out'], /'a.svg' and 'b\/a.svg' would both be written to 'out.a.png'/],
  [['a.svg', 'a.svgz', '--out-dir', 'out'], /would both be written/],
  [['a.svg', 'b', '-o', 'out.png'], /2 inputs: use --out-dir/],
  [['a.svg'], /--output.*--out-dir/],
  [['-', '--out-dir', 'out'], /standard input has no name/],
  [['a.svg', '-o', 'out.png', '--scale', '2', '--width', '9'], /--scale.*--width/],
])('%j is refused before anything is written', (args, cause) => {
  const folder = folderWith({ 'a.svg': topLeft(), 'a.svgz': gzipSync(topLeft()), 'b/a.svg': topLeft() });
  expectFailure(queenvg(folder, 'render', ...args), cause);
  expect(picturesIn(folder)).toEqual([]);
});

test('neither an input nor an image that it links to is overwritten', () => {
  const folder = folderWith({ 'a.svg': linking('a.png'), 'a.png': RED_PNG });
  symlinkSync('a.svg', join(folder, 'alias.png'));
  expectFailure(queenvg(folder, 'render', 'a.svg', '-o', 'alias.png'), /one of the command's inputs/);
  expectFailure(queenvg(folder, 'render', 'a.svg', '--out-dir', '.'), /'a.svg' links to it/);
  expect(readFileSync(join(folder, 'a.png'))).toEqual(RED_PNG);
});

test("links reach the working folder, or the file's own if it lies elsewhere", () => {
  const files = { 'art/up.svg': linking('../red.png'), 'art/own.svg': linking('red.png'), 'work/empty': '' };
  const folder = folderWith({ ...files, 'red.png': RED_PNG, 'art/red.png': RED_PNG });
  const work = join(folder, 'work');
  expect(queenvg(folder, 'render', 'art/up.svg', '-o', 'work/up.png').status).toBe(0);
  expect(queenvg(work, 'render', '../art/own.svg', '-o', 'own.png').status).toBe(0);
  expect(['up.png', 'own.png'].map((name) => readPicture(work, name).at(1, 1))).toEqual([RED, RED]);
  expectFailure(queenvg(work, 'render', '../art/up.svg', '-o', 'out.png'), /red.png.*outside/);
  const { status, stderr } = queenvg(work, 'render', '../art/up.svg', '-o', 'out.png', '--lenient');
  expect({ status, stderr }).toEqual({ status: 0, stderr: expect.stringMatching(/^queenvg: warning: .*outside/) });
});

test('--font gives text its font', () => {
  const folder = folderWith({ 'a.svg': svg('<text y="4" fill="red">█</text>') });
  const args = ['render', 'a.svg', '-o', 'a.png', '--no-system-fonts'];
  expectFailure(queenvg(folder, ...args), /a.svg:1:.*there is no font/);
  expect(queenvg(folder, ...args, '--font', fontFile('Sans'), '--font', fontFile('Serif')).status).toBe(0);
  expect(readPicture(folder, 'a.png').at(2, 2)).toEqual(RED);
});

test.each([['sim'], ['scale', '--cores', '2', '--schedule', 'resident'], ['accuracy']])('%s takes SVG', (...args) => {
  const { status, stdout } = queenvg(folderWith({ 'a.svg': topLeft() }), ...args, 'a.svg', '--scale', '2', '--json');
  expect(status).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({ input: 'a.svg', width: 16, height: 8 });
});
