// The core pool in the kinds of program that may embed it.
import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../scratch.js';

// With two cores on two host threads, only the worker counts items for core 1.
const SHARES_WORK = `import('${new URL('../../dist/index.js', import.meta.url).href}').then(({ createContext }) => {
  const vg = createContext({ width: 1024, height: 1024, cores: 2, hostThreads: 2 });
  while (vg.statistics().workItemsPerCore[1] === 0) vg.clear(0, 0, 1024, 1024);
  console.log('done');
})`;

function node(...args: string[]) {
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { encoding: 'utf8', timeout: 50_000 });
  expect(status, stderr).toBe(0);
  return stdout;
}

test('a program that is itself in a worker thread gets workers, and exits', () => {
  const program = `new (require('node:worker_threads').Worker)(${JSON.stringify(SHARES_WORK)}, { eval: true })`;
  expect(node('-e', program)).toBe('done\n');
});

test("workers do not run the program's preloads", () => {
  const preload = join(scratchFolder(), 'preload.cjs');
  writeFileSync(preload, `require('node:fs').writeSync(1, 'preloaded\\n');`);
  expect(node('--require', preload, '-e', SHARES_WORK)).toBe('preloaded\ndone\n');
});

test('a program that may not start threads draws on its own', () => {
  const flag = process.allowedNodeEnvironmentFlags.has('--permission') ? '--permission' : '--experimental-permission';
  const program = SHARES_WORK.replace('workItemsPerCore[1]', 'workItemsPerCore[0]');
  expect(node(flag, '--allow-fs-read=*', '-e', program)).toBe('done\n');
});
