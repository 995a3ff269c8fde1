import { execFileSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../scratch.js';
import { BUILT_CLI } from './run.js';

const TIGER = join(import.meta.dirname, '../../assets/tiger/tiger.svg');

/** Prints, for each script that is compiled, whether V8 took a cache for it. */
const SPY = `const vm = require('node:vm');
  vm.Script = class extends vm.Script {
    constructor(...args) {
      super(...args);
      console.log(this.cachedDataRejected === false);
    }
  };`;

function draw(cli: string, input: string, ...nodeFlags: string[]) {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, 'spy.cjs'), SPY);
  const args = [...nodeFlags, '--require', './spy.cjs', join(cli, 'main.js'), 'render', input, '-o', 'out.png'];
  const printed = execFileSync(process.execPath, args, { cwd, encoding: 'utf8' });
  return { cached: [...new Set(printed.trim().split('\n'))], png: readFileSync(join(cwd, 'out.png')) };
}

test.each(['tiger', TIGER])('every chunk that draws %s comes from a cache', (input) => {
  expect(draw(BUILT_CLI, input).cached).toEqual(['true']);
});

test('without caches, or with those that V8 refuses, the picture is the same', () => {
  const folder = scratchFolder();
  const cli = join(folder, 'dist/cli');
  cpSync(BUILT_CLI, cli, { recursive: true });
  cpSync(join(BUILT_CLI, '../../package.json'), join(folder, 'package.json'));
  const expected = { cached: ['false'], png: draw(cli, 'tiger').png };
  expect(draw(cli, 'tiger', '--max-old-space-size=999')).toEqual(expected);
  for (const file of readdirSync(join(cli, 'chunks'))) if (file.endsWith('.cache')) rmSync(join(cli, 'chunks', file));
  expect(draw(cli, 'tiger')).toEqual(expected);
});
