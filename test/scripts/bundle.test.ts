import { isAscii } from 'node:buffer';
import { readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { expect, test } from 'vitest';

const DIST = resolve(import.meta.dirname, '../../dist');

/** Everything that Node must find and read before a module can run. */
function loadedWith(entry: string) {
  const files = new Set([join(DIST, entry)]);
  for (const file of files) {
    for (const [, name] of readFileSync(file, 'utf8').matchAll(/^import (?:.* from )?"(.+)";$/gm)) {
      expect(name, `${file} imports a package`).toMatch(/^\./);
      files.add(join(dirname(file), name));
    }
  }
  return [...files].map((file) => basename(file).replace(/(-[\w-]{8})?\.js$/, '')).sort();
}

test.each([
  ['index.js', ['core', 'index', 'library', 'rolldown-runtime']],
  ['gpgpu-sim/worker.js', ['worker']],
])('%s starts from a few files', (entry, expected) => {
  expect(loadedWith(entry)).toEqual(expected);
});

test('the library is ASCII, which Node reads fastest', () => {
  for (const file of readdirSync(join(DIST, 'chunks')).filter((name) => /^(?:core|svg|library)-/.test(name))) {
    expect(isAscii(readFileSync(join(DIST, 'chunks', file))), file).toBe(true);
  }
});

test('the packages that are bundled in keep their licences', () => {
  expect(readFileSync(join(DIST, 'LICENCES.md'), 'utf8')).toMatch(
    /## commander .*\n\n[^#]*Permission is hereby granted/,
  );
});
