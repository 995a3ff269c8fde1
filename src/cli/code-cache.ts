/**
 * Loads the command's CommonJS chunks, each with the bytecode that V8 made of it when the package was built. A short run
 * would otherwise spend longer on parsing and compiling than on drawing. Without a cache, a chunk is simply compiled.
 */
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Script } from 'node:vm';

interface Chunk {
  readonly script: Script;
  readonly module: { exports: unknown };
}

const chunks = new Map<string, Chunk>();

/** V8 refuses a cache that was made under other flags, but it trusts the maker to have been the same program. */
function cacheOf(file: string): string {
  return `${file}.${process.version}-${process.platform}-${process.arch}.cache`;
}

/** A chunk names another as `./name.js`. Any other name is for Node. */
export function requireChunk(name: string): unknown {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- This file is built as CommonJS.
  if (!name.startsWith('./')) return require(name);
  const file = join(__dirname, 'chunks', name);
  return (chunks.get(file) ?? load(file)).module.exports;
}

/** Cached code cannot use `import()` itself, so the bundler has it call this. */
function importPackage(name: string): Promise<unknown> {
  return import(name);
}

function load(file: string): Chunk {
  const cache = cacheOf(file);
  const source = `(function (module, exports, require, importPackage, __dirname) {${readFileSync(file, 'utf8')}\n})`;
  const script = new Script(source, {
    filename: file,
    cachedData: existsSync(cache) ? readFileSync(cache) : undefined,
  });
  const module = { exports: {} };
  chunks.set(file, { script, module });
  const run = script.runInThisContext() as (...scope: unknown[]) => void;
  run(module, module.exports, requireChunk, importPackage, __dirname);
  return { script, module };
}

/** For the build. A cache holds the functions that have run so far. */
export function saveCaches(): void {
  for (const [file, { script }] of chunks) writeFileSync(cacheOf(file), script.createCachedData());
}
