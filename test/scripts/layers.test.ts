import { resolve } from 'node:path';
import { Linter } from 'eslint';
import { expect, test } from 'vitest';
import { layers } from '../../scripts/lint/layers.js';

const config = { files: ['**/*.ts'], plugins: { q: { rules: { layers } } }, rules: { 'q/layers': 'error' } };

test.each([
  ['driver/a.ts', "import '../geometry/b.js'", []],
  ['kernels/device/a.ts', "import '../../gpgpu-sim/device/b'", []],
  ['cli/a.ts', "import '../index.js'; import 'node:fs'", []],
  ['codec/a.ts', "import 'node:zlib'", []],
  ['gpgpu-sim/core-pool.ts', "import 'node:os'", []],
  ['geometry/a.ts', "import '../driver/b.js'", ['upward']],
  ['geometry/a.ts', "export * from '../driver/b.js'", ['upward']],
  ['vg-api/deep/a.ts', "await import('../../index.js')", ['upward']],
  ['cli/a.ts', "import '../../bench/b.js'", ['upward']],
  ['driver/a.ts', "import 'node:fs'; import 'os'", ['node', 'node']],
  ['gpgpu-sim/machine.ts', "import 'node:os'", ['node']],
  ['misc/a.ts', '', ['unlisted']],
])('src/%s: %s', (file, code, expected) => {
  const messages = new Linter().verify(code, config, resolve('src', file));
  expect(messages.map(({ messageId }) => messageId)).toEqual(expected);
});
