// The command's build: chunks in the form that `src/cli/code-cache.ts` loads, the files that start them, and their caches.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { tmpdir } from 'node:os';
import { basename, dirname, join, posix, resolve } from 'node:path';
import type { OutputOptions, Plugin } from 'rolldown';
import { placeOf } from './plugins.js';

const LOADER = 'dist/cli/code-cache.js';

/** What a process is likely to run is learnt by drawing these. */
const REHEARSED = ['tiger', 'scripts/bundle/rehearsal.svg'];

export const COMMAND_OUTPUT: OutputOptions = {
  dir: 'dist/cli/chunks',
  format: 'cjs',
  strict: true,
  entryFileNames: ({ name }) => `${basename(name)}.entry.js`,
  chunkFileNames: '[name]-[hash].js',
  // The folder has a manifest of its own, which hides the package's `imports`.
  paths: { '#metered-kernels': '../../generated/metered-kernels.js' },
};

/** A chunk's `__dirname` is the loader's. */
export const asCachedChunks: Plugin = {
  name: 'as-cached-chunks',
  resolveId: (id) => (isBuiltin(id) ? { id, external: true, moduleSideEffects: false } : undefined),
  transform: (code, file) =>
    code.replaceAll('import.meta.url', `require('node:url').pathToFileURL(__dirname + '/../${placeOf(file)}').href`),
  renderChunk: (code) => code.replace(/(?<![\w$."'])import\(/g, 'importPackage('),
};

/** Commander would load Node's sockets and child processes at once, for a kind of subcommand that we do not have. */
export const loadSpawnLate: Plugin = {
  name: 'load-spawn-late',
  transform: {
    filter: { id: /node_modules.commander/ },
    handler: (code) => code.replace("require('node:child_process')", '{ get spawn() { return $&.spawn; } }'),
  },
};

export function finishCommand(entries: readonly string[]): void {
  writeFileSync('dist/cli/package.json', '{ "type": "commonjs" }\n');
  for (const entry of entries) {
    const file = `dist/${entry}.js`;
    const loader = posix.relative(dirname(file), LOADER);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(
      file,
      `#!/usr/bin/env node\nmodule.exports = require('./${loader}').requireChunk('./${basename(entry)}.entry.js');\n`,
    );
  }
  rehearse();
}

function rehearse(): void {
  const folder = mkdtempSync(join(tmpdir(), 'queenvg-'));
  const preload = join(folder, 'save.cjs');
  try {
    writeFileSync(preload, `process.on('exit', require(${JSON.stringify(resolve(LOADER))}).saveCaches);`);
    const args = ['render', ...REHEARSED, '--out-dir', folder, '--host-threads', '1'];
    execFileSync(process.execPath, ['--require', preload, 'dist/cli/main.js', ...args]);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
