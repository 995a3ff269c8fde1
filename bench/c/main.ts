// `npm run bench:c`: the frame rate of a C program under `queenvg run`, beside that of the same calls in process.

import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { median } from '../statistics.js';
import { tigerHeader } from './tiger.js';

const ROUNDS = 3;
const SECONDS = ['1', '2'];
const HERE = import.meta.dirname;
const QUEENVG = join(HERE, '../../dist/cli/main.js');

const node = (...args: string[]): string => execFileSync(process.execPath, args, { encoding: 'utf8' });
const sdk = mkdtempSync(join(tmpdir(), 'queenvg-bench-'));
try {
  node(QUEENVG, 'sdk', sdk);
  writeFileSync(join(sdk, 'include/tiger.h'), tigerHeader());
  const flags = ['-O2', '-Iinclude', '-Llib', '-lOpenVG', '-lm', '-o', 'animate'];
  execFileSync('cc', [join(HERE, 'animate.c'), ...flags], { cwd: sdk });

  for (const scene of process.argv.length > 2 ? process.argv.slice(2) : ['tiger', 'shapes']) {
    const rounds = Array.from({ length: ROUNDS }, () => [
      Number(node('--import', 'tsx', join(HERE, 'animate.ts'), scene, ...SECONDS)),
      Number(node(QUEENVG, 'run', '--sdk', sdk, '--', join(sdk, 'animate'), scene, ...SECONDS)),
    ]);
    const [inProcess, fromC] = [0, 1].map((side) => median(rounds.map((rates) => rates[side])));
    const share = ((100 * fromC) / inProcess).toFixed(0);
    console.log(`${scene}: ${inProcess.toFixed(1)} frames/s in process, ${fromC.toFixed(1)} from C (${share}%)`);
  }
} finally {
  rmSync(sdk, { recursive: true });
}
