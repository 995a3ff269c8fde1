// Compiles and runs each TypeScript example in the manual, against the built package and in a folder of its own.
// The shell examples need more than Node, so test/e2e/commands.e2e.ts runs those.

import { execFile } from 'node:child_process';
import { copyFileSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import ts from 'typescript';
import { beforeAll, expect, test } from 'vitest';
import { openMachine } from '../../src/cli/machine-file.js';
import { layoutOf, planWall } from '../../src/remote/wall/layout.js';
import { serve } from '../remote/servers.js';
import { scratchFolder } from '../scratch.js';
import { BLOCKS, readersFolder, ROOT } from './pages.js';

/** Inside the package, so that an example can import it by name. */
const BUILD = join(ROOT, '.cache', 'examples');
const GIVEN = join(BUILD, 'given');

const examples = BLOCKS.filter(({ kind }) => kind.startsWith('ts')).map((block) => ({
  ...block,
  stem: join(BUILD, block.place.replace(/\W/g, '-')),
}));

let program: ts.Program;

function compile(stem) {
  const source = program.getSourceFile(`${stem}.ts`);
  const problems = [...program.getSyntacticDiagnostics(source), ...program.getSemanticDiagnostics(source)];
  expect(problems.map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, '\n'))).toEqual([]);
  program.emit(source);
}

beforeAll(() => {
  rmSync(BUILD, { recursive: true, force: true });
  mkdirSync(BUILD, { recursive: true });
  copyFileSync(join(import.meta.dirname, 'given.ts'), `${GIVEN}.ts`);
  for (const { stem, code } of examples) writeFileSync(`${stem}.ts`, code);
  program = ts.createProgram(
    [GIVEN, ...examples.map(({ stem }) => stem)].map((stem) => `${stem}.ts`),
    { strict: true, module: ts.ModuleKind.NodeNext, target: ts.ScriptTarget.ES2023, types: ['node'], rootDir: BUILD },
  );
  compile(GIVEN);
}, 60_000);

test.each(examples)('the example at $place', async ({ stem, kind, code }) => {
  compile(stem);
  const preload = kind === 'ts fragment' ? ['--import', pathToFileURL(`${GIVEN}.js`).href] : [];
  const server = /\bconnect(Wall)?\(/.test(code) ? await serve(['--port=0']) : undefined;
  const options = { cwd: readersFolder(), env: { ...process.env, SERVER_URL: server?.url }, timeout: 50_000 };
  const { stderr } = await promisify(execFile)(process.execPath, [...preload, `${stem}.js`], options);
  expect(stderr).toBe('');
});

test.each(BLOCKS.filter(({ kind }) => kind === 'json'))('the file at $place can be read', ({ code }) => {
  const file = join(scratchFolder(), 'example.json');
  writeFileSync(file, code);
  expect(() => (code.includes('"tiles"') ? planWall(layoutOf(Buffer.from(code))) : openMachine(file))).not.toThrow();
});

test('every block is of a kind that a test runs, or is a diagram', () => {
  expect(BLOCKS.filter(({ kind }) => !['ts', 'ts fragment', 'sh', 'json', 'text', ''].includes(kind))).toEqual([]);
});
