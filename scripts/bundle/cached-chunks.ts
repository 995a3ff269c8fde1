// The build that Node runs: chunks in the form that `src/code-cache.ts` loads.
import { isBuiltin } from 'node:module';
import type { OutputOptions, Plugin } from 'rolldown';
import { placeOf } from './plugins.js';

export const LOADER = 'dist/code-cache.cjs';

export const CHUNK_OUTPUT: OutputOptions = {
  dir: 'dist/chunks',
  format: 'cjs',
  strict: true,
  exports: 'named',
  entryFileNames: ({ name }) => `${name.replaceAll('/', '-')}.js`,
  chunkFileNames: '[name]-[hash].js',
  postBanner: '(function (module, exports, require, importPackage, __dirname) {',
  postFooter: '})',
};

/** A chunk's `__dirname` is the loader's. */
export const asCachedChunks: Plugin = {
  name: 'as-cached-chunks',
  resolveId: (id) => (isBuiltin(id) ? { id, external: true, moduleSideEffects: false } : undefined),
  transform: (code, file) =>
    code.replaceAll('import.meta.url', `require('node:url').pathToFileURL(__dirname + '/${placeOf(file)}').href`),
  renderChunk: (code) => code.replace(/(?<![\w$."'])import\(/g, 'importPackage('),
};

const BUILTIN_DECLARATION = /^let (node_\w+) = require\(("node:[^"]+")\);$/gm;
const BUILTIN_AS_NAMESPACE = /^node_\w+ = .*__toESM\(.*$/gm;
const BUILTIN_USE = /\b(node_\w+)(?:\.default\b)?(?=\.)/g;

/** Each of Node's modules is loaded where it is first used, which for most of them is never. */
export const loadBuiltinsLate: Plugin = {
  name: 'load-builtins-late',
  renderChunk(code) {
    const ids = new Map(Array.from(code.matchAll(BUILTIN_DECLARATION), ([, name, id]) => [name, id]));
    return code
      .replace(BUILTIN_DECLARATION, 'let $1;')
      .replace(BUILTIN_AS_NAMESPACE, '')
      .replace(BUILTIN_USE, (use, name: string) => (ids.has(name) ? `(${name} ??= require(${ids.get(name)}))` : use));
  },
};

/** Commander would load Node's sockets and child processes at once, for a kind of subcommand that we do not have. */
export const loadSpawnLate: Plugin = {
  name: 'load-spawn-late',
  transform: {
    filter: { id: /node_modules.commander/ },
    handler: (code) => code.replace("require('node:child_process')", '{ get spawn() { return $&.spawn; } }'),
  },
};
