/**
 * Loads the package's CommonJS chunks, each with the bytecode that V8 made of it when the package was built. A short run
 * would otherwise spend longer on parsing and compiling than on drawing. Without a cache, a chunk is simply compiled.
 */
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Script } from 'node:vm';

interface Chunk {
  readonly script: Script;
  readonly module: { exports: unknown };
}

/** What a chunk's text evaluates to. */
type ChunkBody = (...scope: unknown[]) => void;

const FOLDER = join(__dirname, 'chunks');
/** V8 refuses a cache that was made under other flags, but it trusts the maker to have been the same program. */
const CACHE_SUFFIX = `.${process.version}-${process.platform}-${process.arch}.cache`;

const chunks = new Map<string, Chunk>();

/** A chunk names another as `./name.js`. Any other name is for Node. */
export function requireChunk(name: string): unknown {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- This file is built as CommonJS.
  if (!name.startsWith('./')) return require(name);
  return (chunks.get(name) ?? load(name)).module.exports;
}

/** Cached code cannot use `import()` itself, so the bundler has it call this. */
function importPackage(name: string): Promise<unknown> {
  return import(name);
}

function load(name: string): Chunk {
  const file = join(FOLDER, name);
  const cache = file + CACHE_SUFFIX;
  const cachedData = existsSync(cache) ? readFileSync(cache) : undefined;
  // A cache keeps the name that it was made under, so a whole path would put the builder's folder in stack traces.
  const filename = `queenvg/dist/chunks/${name.slice('./'.length)}`;
  const script = new Script(readFileSync(file, 'utf8'), { filename, cachedData });
  const module = { exports: {} };
  chunks.set(name, { script, module });
  (script.runInThisContext() as ChunkBody)(module, module.exports, requireChunk, importPackage, __dirname);
  return { script, module };
}

/** For the build. A cache holds the functions that have run so far. */
export function saveCaches(): void {
  for (const [name, { script }] of chunks) writeFileSync(join(FOLDER, name + CACHE_SUFFIX), script.createCachedData());
}
