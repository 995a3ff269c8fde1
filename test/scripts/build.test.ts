import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../scratch.js';

function runIn(folder, module, script) {
  const url = new URL(`../../scripts/build/${module}`, import.meta.url);
  const source = `import fs from 'node:fs'; import * as build from '${url}'; ${script}`;
  return spawnSync(process.execPath, ['--input-type=module', '-e', source], { cwd: folder, encoding: 'utf8' });
}

test('a step runs when its input changes, its output is touched or its last run failed, and only then', () => {
  const folder = scratchFolder();
  const step = `{ name: 'copy', inputs: ['in'], output: 'out', run() {
    fs.cpSync('in', 'out/copy');
    if (fs.readFileSync('in', 'utf8') === 'bad') throw new Error('bad');
  } }`;
  const runs = () => runIn(folder, 'staleness.js', `build.runIfStale(${step})`).stderr.includes('Building copy');
  const twiceAfterWriting = (text) => (writeFileSync(join(folder, 'in'), text), [runs(), runs()]);
  expect(twiceAfterWriting('one')).toEqual([true, false]);
  expect(twiceAfterWriting('one')).toEqual([false, false]);
  expect(twiceAfterWriting('bad')).toEqual([true, true]);
  expect(twiceAfterWriting('one')).toEqual([true, false]);
  rmSync(join(folder, 'out/copy'));
  expect([runs(), runs()]).toEqual([true, false]);
});

test('a linked node_modules is used if it satisfies the lockfile, and never installed into', () => {
  const folder = scratchFolder();
  const installed = join(folder, 'shared/left-pad/package.json');
  mkdirSync(join(folder, 'shared/left-pad'), { recursive: true });
  writeFileSync(installed, '{"version":"1.0.0"}');
  symlinkSync('shared', join(folder, 'node_modules'));
  const install = (version) => {
    const lockfile = { packages: { 'node_modules/left-pad': { version } } };
    writeFileSync(join(folder, 'package-lock.json'), JSON.stringify(lockfile));
    return runIn(folder, 'install.js', 'build.ensureInstalled()');
  };
  expect(install('1.0.0')).toMatchObject({ status: 0, stderr: '' });
  expect(install('2.0.0').stderr).toMatch('link to a folder without left-pad@2.0.0');
  expect(readFileSync(installed, 'utf8')).toMatch('1.0.0');
});
