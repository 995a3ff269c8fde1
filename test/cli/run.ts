/** Runs the built command as a user would: in a process of its own. */
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect } from 'vitest';
import { decodePng } from '../../src/codec/png-decode.js';

export const BUILT_CLI = resolve(import.meta.dirname, '../../dist/cli');

export function queenvg(folder, ...args) {
  const options = { cwd: folder, encoding: 'utf8', timeout: 50_000 } as const;
  return spawnSync(process.execPath, [join(BUILT_CLI, 'main.js'), ...args], options);
}

export function expectFailure({ status, stdout, stderr }, cause) {
  expect(stderr).toMatch(/^queenvg: .*\n$/);
  expect(stderr).toMatch(cause);
  expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
}

export function readPicture(folder, name) {
  const picture = decodePng(readFileSync(join(folder, name)));
  const at = (x, y) => [...picture.data.subarray(4 * (y * picture.width + x)).subarray(0, 4)];
  return { ...picture, at };
}
