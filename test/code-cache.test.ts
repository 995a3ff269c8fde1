import { execFileSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { scratchFolder } from './scratch.js';

const ROOT = join(import.meta.dirname, '..');
const TIGER = join(ROOT, 'assets/tiger/tiger.svg');

/** Prints, for each script that is compiled, its file and whether V8 took a cache for it. */
const SPY = `const vm = require('node:vm');
  vm.Script = class extends vm.Script {
    constructor(...args) {
      super(...args);
      console.log(JSON.stringify([args[1].filename, this.cachedDataRejected === false]));
    }
  };`;

const command = (root: string, input: string) => [join(root, 'dist/cli/main.js'), 'render', input, '-o', 'out.png'];

const script = (root: string, input: string) => [
  '--input-type=module',
  '--eval',
  `import { readFileSync, writeFileSync } from 'node:fs';
  import { renderSvg } from '${pathToFileURL(join(root, 'dist/index.js')).href}';
  writeFileSync('out.png', (await renderSvg(readFileSync(${JSON.stringify(input)}))).toPng());`,
];

function draw(...args: string[]) {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, 'spy.cjs'), SPY);
  const printed = execFileSync(process.execPath, ['--require', './spy.cjs', ...args], { cwd, encoding: 'utf8' });
  const scripts = printed
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line) as [string, boolean]);
  const late = scripts.map(([file]) => basename(file)).filter((name) => name.startsWith('late-'));
  return { cached: [...new Set(scripts.map(([, cached]) => cached))], late, png: readFileSync(join(cwd, 'out.png')) };
}

test.each([
  ['the command draws the Tiger', command(ROOT, 'tiger')],
  ['the command draws a file', command(ROOT, TIGER)],
  ['a script draws a file', script(ROOT, TIGER)],
])('every chunk comes from a cache, and none is a late one, when %s', (_, args) => {
  expect(draw(...args)).toMatchObject({ cached: [true], late: [] });
});

test.each([command, script])('without caches, or with those that V8 refuses, the picture is the same: %o', (argsOf) => {
  const root = scratchFolder();
  for (const name of ['dist', 'package.json']) cpSync(join(ROOT, name), join(root, name), { recursive: true });
  const args = argsOf(root, TIGER);
  const expected = { cached: [false], late: [], png: draw(...args).png };
  expect(draw('--expose-gc', ...args)).toEqual(expected);
  const chunks = join(root, 'dist/chunks');
  for (const file of readdirSync(chunks)) if (file.endsWith('.cache')) rmSync(join(chunks, file));
  expect(draw(...args)).toEqual(expected);
});

test('a stack trace does not name the folder in which the package was built', () => {
  const root = scratchFolder();
  for (const name of ['dist', 'package.json']) cpSync(join(ROOT, name), join(root, name), { recursive: true });
  const source = `require('./dist/index.js').renderSvg('<').catch(({ stack }) => console.log(stack))`;
  const stack = execFileSync(process.execPath, ['--eval', source], { cwd: root, encoding: 'utf8' });
  expect(stack).toContain('(queenvg/dist/chunks/');
  expect(stack).not.toContain(ROOT);
});
