/** Runs the build's child processes. All that they print goes to standard error, so a piped `--json` stays clean. */
import { spawnSync } from 'node:child_process';

const STDIO = ['ignore', process.stderr, process.stderr];

export function runNode(...args) {
  check(`node ${args.join(' ')}`, spawnSync(process.execPath, args, { stdio: STDIO }));
}

export function runShell(command) {
  check(command, spawnSync(command, { stdio: STDIO, shell: true }));
}

function check(command, { status, error }) {
  if (status !== 0) throw new Error(`'${command}' failed${error ? `: ${error.message}` : ''}`);
}
