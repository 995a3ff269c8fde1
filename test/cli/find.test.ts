import { mkdirSync, writeFileSync } from 'node:fs';
import { constants } from 'node:os';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { findInputs } from '../../src/cli/batch/find.js';
import { scratchFolder } from '../scratch.js';

// No permission stops root, which the tests may run as.
vi.mock('node:fs', async (original) => {
  const fs = await original<typeof import('node:fs')>();
  const readdirSync = (folder, options) => {
    if (folder.includes('locked')) throw Object.assign(new Error(), { errno: -constants.errno.EACCES });
    return fs.readdirSync(folder, options);
  };
  return { ...fs, readdirSync };
});

test('a subfolder that cannot be read is a fault, and the rest are found', async () => {
  const folder = scratchFolder();
  mkdirSync(join(folder, 'locked'));
  writeFileSync(join(folder, 'a.svg'), '');
  const faults: string[] = [];
  expect(await findInputs(folder, faults)).toEqual([{ input: join(folder, 'a.svg'), kept: 'a.svg' }]);
  expect(faults).toEqual([expect.stringMatching(/cannot read '.*locked.?': permission denied/)]);
});
