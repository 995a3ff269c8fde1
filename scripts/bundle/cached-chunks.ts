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

const DECLARATION = /^(?:let|const) (\w+) = require\("((?:node:|\.\/late-)[^"]+)"\);$/gm;
const AS_NAMESPACE = /^node_\w+ = .*__toESM\(.*$/gm;
const USE = /\b((?:node|require_late)_\w+)(?:\.default\b)?(?=\.)/g;

/** Node's modules, and the chunks named `late-…`, are loaded where they are first used, which for most is never. */
export const loadAtFirstUse: Plugin = {
  name: 'load-at-first-use',
  renderChunk(code) {
    const ids = new Map(Array.from(code.matchAll(DECLARATION), ([, name, id]) => [name, id]));
    return code
      .replace(DECLARATION, 'let $1;')
      .replace(AS_NAMESPACE, '')
      .replace(USE, (use, name: string) => (ids.has(name) ? `(${name} ??= require("${ids.get(name)}"))` : use));
  },
};

/** Two packages load, as they start, what only features that we do not use would need. */
export const skipUnusedImports: Plugin = {
  name: 'skip-unused-imports',
  transform: {
    filter: { id: /node_modules.(commander|fdir)/ },
    handler: (code) =>
      code
        .replace("require('node:child_process')", '{ get spawn() { return $&.spawn; } }')
        // fdir looks for picomatch, and does without it.
        .replace('createRequire(import.meta.url)', 'undefined'),
  },
};
