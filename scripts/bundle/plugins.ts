// What the bundler does to modules, beyond joining them.
import { existsSync, readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { dirname, relative, resolve } from 'node:path';
import type { Plugin } from 'rolldown';

export const SOURCE = resolve('src');

export const placeOf = (file: string): string => relative(SOURCE, file).replaceAll('\\', '/');

/** Wherever a module ends up, its `import.meta.url` is that of its place in the source tree, under `dist`. */
export const keepModuleUrls: Plugin = {
  name: 'keep-module-urls',
  transform: (code, file) =>
    code.replaceAll('import.meta.url', `new URL('__DIST__/${placeOf(file)}', import.meta.url).href`),
  renderChunk: (code, { fileName }) =>
    code.replaceAll('__DIST__', relative(dirname(fileName), '.').replaceAll('\\', '/') || '.'),
};

/** `x.browser.ts` stands in for `x.ts`. */
export const useBrowserTwins: Plugin = {
  name: 'use-browser-twins',
  load(file) {
    const twin = file.replace(/\.ts$/, '.browser.ts');
    return twin !== file && existsSync(twin) ? readFileSync(twin, 'utf8') : undefined;
  },
};

const REQUIRED = '\0required:';
const BUILTIN_IMPORT = /^import (.+) from ("node:[^"]+");$/gm;

/** Importing one of Node's modules reads all its exports, and so loads everything that it would have put off. */
export const loadBuiltinsDirectly: Plugin = {
  name: 'load-builtins-directly',
  resolveId(id, _importer, { kind }) {
    if (!isBuiltin(id)) return undefined;
    return kind === 'require-call' ? REQUIRED + id : { id, external: true, moduleSideEffects: false };
  },
  load: (id) =>
    id.startsWith(REQUIRED) ? `module.exports = process.getBuiltinModule('${id.slice(REQUIRED.length)}');` : undefined,
  renderChunk: (code) =>
    code.replace(BUILTIN_IMPORT, (_, clause: string, id: string) => {
      const patterns = clause.replace('* as ', '').match(/{.*}|[\w$]+/g) ?? [];
      return patterns
        .map((names) => `const ${names.replaceAll(' as ', ': ')} = process.getBuiltinModule(${id});`)
        .join('');
    }),
};

/** V8 skips a string much faster than the same data as source, and most of these tables are never used. */
export const parseJsonLate: Plugin = {
  name: 'parse-json-late',
  load(file) {
    if (!file.endsWith('.json')) return undefined;
    const compact = JSON.stringify(JSON.parse(readFileSync(file, 'utf8')));
    return { code: `module.exports = JSON.parse(${JSON.stringify(compact)});`, moduleType: 'js' };
  },
};
