import { spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { writeOutput } from '../../src/cli/files.js';
import { scratchFolder } from '../scratch.js';

const TSX = pathToFileURL(createRequire(import.meta.url).resolve('tsx')).href;

function folderWithOldFile() {
  const folder = scratchFolder();
  fs.writeFileSync(join(folder, 'out.png'), 'old', { mode: 0o600 });
  return folder;
}

/** Starts to write 16 MB over `out.png` in another process, and then runs `script` there. */
function writeInChild(folder, script, shellSetUp = '') {
  const source = `import { writeOutput } from '${new URL('../../src/cli/files.ts', import.meta.url)}';
    const writing = writeOutput('out.png', new Uint8Array(1 << 24)); ${script}`;
  const node = [process.execPath, '--import', TSX, '--input-type=module', '-e', source];
  return spawnSync('sh', ['-c', `${shellSetUp} exec "$@"`, 'sh', ...node], { cwd: folder, encoding: 'utf8' });
}

function expectOnlyOldFile(folder) {
  expect(fs.readdirSync(folder)).toEqual(['out.png']);
  expect(fs.readFileSync(join(folder, 'out.png'), 'utf8')).toBe('old');
}

test('a replaced file keeps its permissions, and a link to it stays a link', async () => {
  const folder = folderWithOldFile();
  const [file, link] = [join(folder, 'out.png'), join(folder, 'link.png')];
  fs.symlinkSync(file, link);
  await writeOutput(link, Buffer.from('new'));
  expect(fs.readFileSync(file, 'utf8')).toBe('new');
  expect(fs.statSync(file).mode & 0o777).toBe(0o600);
  expect(fs.lstatSync(link).isSymbolicLink()).toBe(true);
});

test('a folder is not replaced', async () => {
  await expect(writeOutput(scratchFolder(), Buffer.from('new'))).rejects.toThrow(/cannot write .*directory/);
});

test.each(['SIGINT', 'SIGTERM'])('%s during a write leaves only the old file', (signal) => {
  const folder = folderWithOldFile();
  expect(writeInChild(folder, `process.kill(process.pid, '${signal}')`).signal).toBe(signal);
  expectOnlyOldFile(folder);
});

test('Ctrl-C while the file is being renamed is not lost', () => {
  const script = `const fs = process.getBuiltinModule('node:fs');
    const { renameSync } = fs;
    fs.renameSync = (...args) => (renameSync(...args), process.kill(process.pid, 'SIGINT'));
    process.getBuiltinModule('node:module').syncBuiltinESMExports();`;
  expect(writeInChild(folderWithOldFile(), script).signal).toBe('SIGINT');
});

test('a command that handles Ctrl-C itself gets it once, and finishes its write', () => {
  const folder = folderWithOldFile();
  const script = `process.once('SIGINT', () => writing.then(() => console.log('tidied')));
    process.kill(process.pid, 'SIGINT');`;
  expect(writeInChild(folder, script)).toMatchObject({ status: 0, stdout: 'tidied\n' });
  expect([fs.readdirSync(folder), fs.statSync(join(folder, 'out.png')).size]).toEqual([['out.png'], 1 << 24]);
});

test('a write that runs out of room leaves only the old file', () => {
  const folder = folderWithOldFile();
  const { stderr } = writeInChild(folder, 'await writing', 'ulimit -f 100;');
  expect(stderr).toMatch("cannot write 'out.png': file too large");
  expectOnlyOldFile(folder);
});
