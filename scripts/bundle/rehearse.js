/**
 * Uses the built package as a short process would, and keeps the bytecode of every function that it needed.
 * Plain JavaScript, because it runs in a Node of its own, with no loader and no flags.
 */
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import v8 from 'node:v8';

const require = createRequire(import.meta.url);
const DRAWINGS = join(import.meta.dirname, 'rehearsal');
const FONT = require.resolve('dejavu-fonts-ttf/ttf/DejaVuSans.ttf');
const folder = mkdtempSync(join(tmpdir(), 'queenvg-'));

// A cache suits only the flags that it is made under, so the command may not set its own.
const { setFlagsFromString } = v8;
v8.setFlagsFromString = () => undefined;
// A later process would make machine code, at the first call, of every function that got so far here. Few repay it.
setFlagsFromString('--no-sparkplug');
process.on('exit', () => {
  rmSync(folder, { recursive: true });
  setFlagsFromString('--sparkplug');
  require('../../dist/code-cache.cjs').saveCaches();
});

const { renderSvg } = await import('../../dist/index.js');
const image = await renderSvg(readFileSync(join(DRAWINGS, 'shapes.svg')));
image.toPng();
await image.toPngAsync();

const flags = ['--out-dir', folder, '--host-threads', '1', '--no-system-fonts', '--font', FONT];
process.argv.push('render', 'tiger', DRAWINGS, ...flags);
require('../../dist/cli/main.js');
