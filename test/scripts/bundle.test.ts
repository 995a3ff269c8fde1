import { isAscii } from 'node:buffer';
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';

const DIST = resolve(import.meta.dirname, '../../dist');

/** The names of the chunks and packages that a process has loaded once it has imported `entry`. */
function loadedWith(entry: string) {
  const script = `const vm = require('node:vm');
    const files = [];
    vm.Script = class extends vm.Script {
      constructor(source, options) {
        super(source, options);
        files.push(options.filename);
      }
    };
    import('${pathToFileURL(join(DIST, entry)).href}').then(() => {
      const packages = Object.keys(require.cache);
      console.log(JSON.stringify([...files, ...packages]));
    });`;
  const files = JSON.parse(execFileSync(process.execPath, ['--eval', script], { encoding: 'utf8' })) as string[];
  return files.map((file) => basename(file).replace(/(-[\w-]{8})?\.c?js$/, '')).sort();
}

test('the library starts from a few files, and a worker from one', () => {
  expect(loadedWith('index.js')).toEqual(['code-cache', 'core', 'index', 'library', 'rolldown-runtime']);
  expect(readFileSync(join(DIST, 'gpgpu-sim/worker.js'), 'utf8')).not.toMatch(/^import /m);
});

test('the library is ASCII, which Node reads fastest', () => {
  for (const file of readdirSync(join(DIST, 'chunks')).filter((name) => /^(?:core|svg|library)-.*\.js$/.test(name))) {
    expect(isAscii(readFileSync(join(DIST, 'chunks', file))), file).toBe(true);
  }
});

test('the packages that are bundled in keep their licences', () => {
  expect(readFileSync(join(DIST, 'LICENCES.md'), 'utf8')).toMatch(
    /## commander .*\n\n[^#]*Permission is hereby granted/,
  );
});
