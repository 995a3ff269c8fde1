// Runs the built package as a short process would, and keeps the bytecode of every function that it needed.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { LOADER } from './cached-chunks.js';

const DRAWING = 'scripts/bundle/rehearsal.svg';

const BY_LIBRARY = `import { readFileSync } from 'node:fs';
  import { renderSvg } from 'queenvg';
  const image = await renderSvg(readFileSync('${DRAWING}'));
  image.toPng();
  await image.toPngAsync();`;

/** Each run starts from the caches of the one before, and adds to them. */
export function rehearse(): void {
  const folder = mkdtempSync(join(tmpdir(), 'queenvg-'));
  const preload = join(folder, 'save.cjs');
  const run = (...args: string[]): unknown => execFileSync(process.execPath, ['--require', preload, ...args]);
  try {
    writeFileSync(preload, `process.on('exit', require(${JSON.stringify(resolve(LOADER))}).saveCaches);`);
    run('--input-type=module', '--eval', BY_LIBRARY);
    run('dist/cli/main.js', 'render', 'tiger', dirname(DRAWING), '--out-dir', folder, '--host-threads', '1');
  } finally {
    rmSync(folder, { recursive: true });
  }
}
