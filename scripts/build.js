/**
 * Brings a checkout up to date: installs what is missing, then runs each build step whose files have changed.
 * The metered kernels, which only timing needs, are left out unless `--metered` is given.
 * Plain JavaScript on Node alone, because it runs before anything is installed.
 */
import { chmodSync, existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { ensureInstalled } from './build/install.js';
import { runNode, runTypeScript } from './build/run.js';
import { runIfStale } from './build/staleness.js';

const DEVICE_CODE = ['src/kernels/device', 'src/gpgpu-sim/device'];
const HOST_CODE = [
  'src/codec/assembly',
  'src/svg/assembly',
  ...['geometry', 'driver'].flatMap((folder) => [`src/${folder}/assembly`, `src/${folder}/shared`]),
];
const COMPILER_INPUTS = ['src/gpgpu-sim/memory.ts', 'scripts/kernels', 'package-lock.json'];
const KERNEL_INPUTS = [...DEVICE_CODE, 'src/kernels/shared', ...COMPILER_INPUTS];

/** @type {import('./build/staleness.js').Step[]} */
const STEPS = [
  {
    name: 'kernels',
    inputs: KERNEL_INPUTS,
    output: 'src/kernels/generated',
    run: () => runTypeScript('scripts/kernels/build.ts'),
  },
  {
    name: 'host modules',
    inputs: [...HOST_CODE, 'scripts/host-modules.ts', ...KERNEL_INPUTS],
    output: 'src/driver/generated',
    run: () => runTypeScript('scripts/host-modules.ts'),
  },
  {
    name: 'tiger',
    inputs: ['assets/tiger/tiger.svg', 'scripts/tiger.ts'],
    output: 'src/cli/inputs/generated',
    run: () => runTypeScript('scripts/tiger.ts'),
  },
  {
    name: 'library',
    inputs: ['src', 'scripts/bundle.ts', 'scripts/bundle', 'tsconfig.json', 'package-lock.json'],
    output: 'dist',
    run: () => {
      runNode('node_modules/typescript/bin/tsc');
      removeOrphans();
      runTypeScript('scripts/bundle.ts');
      chmodSync('dist/cli/main.js', 0o755);
    },
  },
];

/** @type {import('./build/staleness.js').Step} */
const METERED_STEP = {
  name: 'metered kernels',
  inputs: [...KERNEL_INPUTS, 'src/gpgpu-sim/timing/meter-block.ts'],
  output: 'generated',
  run: () => runTypeScript('scripts/kernels/build-metered.ts'),
};

/** An incremental compile leaves behind the declarations of source files that are gone. */
function removeOrphans() {
  for (const file of readdirSync('dist', { recursive: true })) {
    const source = file.replace(/\.d\.ts$/, '.ts');
    if (source !== file && !existsSync(join('src', source))) rmSync(join('dist', file));
  }
}

try {
  process.chdir(join(import.meta.dirname, '..'));
  if (!process.argv.includes('--no-install')) ensureInstalled();
  STEPS.forEach(runIfStale);
  if (process.argv.includes('--metered')) runIfStale(METERED_STEP);
} catch (error) {
  console.error(`build: ${error.message}`);
  process.exitCode = 1;
}
