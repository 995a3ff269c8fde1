// Compiles and runs each ```ts example in the README and docs/, against the built package and in a folder of its own.
// An example that is not a whole program opens with ```ts fragment, and is left out.

import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { promisify } from 'node:util';
import ts from 'typescript';
import { beforeAll, expect, test } from 'vitest';
import { scratchFolder } from './scratch.js';

const ROOT = join(import.meta.dirname, '..');
/** Inside the package, so that an example can import it by name. */
const BUILD = join(ROOT, '.cache', 'examples');
/** The folders whose files an example may read. */
const INPUTS = ['assets', 'examples'];

const pages = ['README.md', ...readdirSync(join(ROOT, 'docs')).map((name) => `docs/${name}`)];
const examples = pages
  .filter((page) => page.endsWith('.md') && existsSync(join(ROOT, page)))
  .flatMap((page) => {
    const text = readFileSync(join(ROOT, page), 'utf8');
    return Array.from(text.matchAll(/^ *```ts\r?\n(.*?)^ *```/gms), ({ index, 1: code }) => {
      const line = text.slice(0, index).split('\n').length;
      return { place: `${page}:${line}`, code, stem: join(BUILD, `${basename(page, '.md')}-${line}`) };
    });
  });

let program: ts.Program;

beforeAll(() => {
  rmSync(BUILD, { recursive: true, force: true });
  mkdirSync(BUILD, { recursive: true });
  for (const { stem, code } of examples) writeFileSync(`${stem}.ts`, code);
  program = ts.createProgram(
    examples.map(({ stem }) => `${stem}.ts`),
    { strict: true, module: ts.ModuleKind.NodeNext, target: ts.ScriptTarget.ES2023, types: ['node'], rootDir: BUILD },
  );
}, 60_000);

test.each(examples)('the example at $place', async ({ stem }) => {
  const source = program.getSourceFile(`${stem}.ts`);
  const problems = [...program.getSyntacticDiagnostics(source), ...program.getSemanticDiagnostics(source)];
  expect(problems.map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, '\n'))).toEqual([]);
  program.emit(source);

  const cwd = scratchFolder();
  for (const folder of INPUTS) symlinkSync(join(ROOT, folder), join(cwd, folder), 'junction');
  const { stderr } = await promisify(execFile)(process.execPath, [`${stem}.js`], { cwd, timeout: 50_000 });
  expect(stderr).toBe('');
});
