import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { BUILT_CLI, expectFailure, queenvg } from './run.js';

test('every command that the help lists has an example of its own', () => {
  const { stdout, status } = queenvg('.', '--help');
  const commands = [...stdout.matchAll(/^ {2}(\w+) \[options\]/gm)].map(([, name]) => name);
  expect(status).toBe(0);
  expect(commands).toEqual(expect.arrayContaining(['render', 'diff']));
  for (const name of commands)
    expect(queenvg('.', name, '--help').stdout).toMatch(new RegExp(`Examples?:\n  queenvg ${name}\\b`));
});

test('help for a reader that has gone ends quietly', async () => {
  const child = spawn(process.execPath, [`${BUILT_CLI}/main.js`, 'sim', '--help']);
  child.stdout.destroy();
  const [errors, [status]] = await Promise.all([text(child.stderr), once(child, 'exit')]);
  expect({ errors, status }).toEqual({ errors: '', status: 0 });
});

test('--version is the package version', () => {
  expect(queenvg('.', '--version').stdout.trim()).toBe(manifest.version);
});

test('a misspelt command gets a suggestion, on one line', () => {
  expectFailure(queenvg('.', 'rendr'), /unknown command 'rendr'.*render/);
});

test('no command at all prints the help and fails', () => {
  expect(queenvg('.')).toMatchObject({ status: 2, stderr: expect.stringContaining('Usage: queenvg') });
});
