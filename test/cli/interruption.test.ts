import { spawnSync } from 'node:child_process';
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../scratch.js';
import { BUILT_CLI } from './run.js';

const FILE_COUNT = 200;
const svg = (side: number) => `<svg width="${side}" height="${side}"/>`;

/** Draws a folder, in a process that runs `onRead` as it reads each input. `interrupt` sends it one Ctrl-C at most. */
function renderBatch(inputs: string[], onRead: string) {
  const cwd = scratchFolder();
  inputs.forEach((text, i) => writeFileSync(join(cwd, `${String(i).padStart(3, '0')}.svg`), text));
  const spy = `const fs = require('node:fs');
    const { readFileSync } = fs;
    let sent = 0;
    const interrupt = () => sent++ || process.kill(process.pid, 'SIGINT');
    fs.readFileSync = (file, ...rest) => {
      if (String(file).endsWith('.svg')) (${onRead})(parseInt(file));
      return readFileSync(file, ...rest);
    };`;
  writeFileSync(join(cwd, 'spy.cjs'), spy);
  const command = [join(BUILT_CLI, 'main.js'), 'render', '.', '--out-dir', 'out', '--host-threads', '1'];
  const { signal, stderr } = spawnSync(process.execPath, ['-r', './spy.cjs', ...command], { cwd, encoding: 'utf8' });
  return { signal, stderr, files: readdirSync(join(cwd, 'out')) };
}

test('Ctrl-C after a write stops a batch, even if it comes just as a listener is removed', () => {
  const onRead = `(index) => {
    if (index === 0) process.prependListener('removeListener', (name) => name === 'SIGINT' && interrupt());
    if (index === 40) interrupt();
  }`;
  const { signal, files } = renderBatch(Array<string>(FILE_COUNT).fill(svg(1)), onRead);
  expect(signal).toBe('SIGINT');
  expect(files.length).toBeLessThanOrEqual(40);
  expect(files.filter((name) => !name.endsWith('.png'))).toEqual([]);
});

test('it stops one whose later files all fail', () => {
  const inputs = Array.from({ length: FILE_COUNT }, (_, i) => (i < 2 ? svg(1) : '<'));
  const { signal, stderr } = renderBatch(inputs, '(index) => index === 40 && interrupt()');
  expect(signal).toBe('SIGINT');
  expect(stderr).not.toContain(`${FILE_COUNT - 1}.svg`);
});

test('no listener keeps it waiting for a large picture', () => {
  const inputs = [...Array<string>(40).fill(svg(1)), svg(2000)];
  const onRead = `(index) => index === 40 && process.once('removeListener', (name) => console.error('removed', name))`;
  expect(renderBatch(inputs, onRead).stderr).toBe('removed SIGINT\n');
});

test('Ctrl-C at the very end of uninterrupted work is not lost', () => {
  const script = `import { uninterrupted } from '${new URL('../../src/cli/interruption.ts', import.meta.url).href}';
    await uninterrupted(async () => process.kill(process.pid, 'SIGINT'));`;
  expect(spawnSync(process.execPath, ['--import', 'tsx', '--input-type=module', '-e', script]).signal).toBe('SIGINT');
});
