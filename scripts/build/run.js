/** Runs the build's child processes. All that they print goes to standard error, so a piped `--json` stays clean. */
import { spawnSync } from 'node:child_process';
import { createRequire } from 'node:module';

const STDIO = ['ignore', process.stderr, process.stderr];

export function runNode(...args) {
  check(`node ${args.join(' ')}`, spawnSync(process.execPath, args, { stdio: STDIO }));
}

/** By way of a bundle. A loader would spend seconds looking through the compiler that the script imports. */
export function runTypeScript(script) {
  const outfile = `.cache/scripts/${script.replaceAll('/', '-')}.mjs`;
  // Not a static import, since this file runs before anything is installed.
  const { buildSync } = createRequire(import.meta.url)('esbuild');
  buildSync({ entryPoints: [script], outfile, bundle: true, packages: 'external', platform: 'node', format: 'esm' });
  runNode(outfile);
}

export function runShell(command) {
  check(command, spawnSync(command, { stdio: STDIO, shell: true }));
}

function check(command, { status, error }) {
  if (status !== 0) throw new Error(`'${command}' failed${error ? `: ${error.message}` : ''}`);
}
