// An entry point's chunk in, the file that Node is given for it out.
import { dirname, posix } from 'node:path';
import type { OutputChunk } from 'rolldown';
import { LOADER } from './cached-chunks.js';

/** Where the public entry points are as plain modules, for bundlers. */
export const MODULES = 'modules';

const pathFrom = (entry: string, file: string): string => `./${posix.relative(dirname(`dist/${entry}`), file)}`;

/** The command's are CommonJS, which Node starts sooner. */
export function starterOf({ name, fileName, exports }: OutputChunk, isPublic: boolean): string {
  const load = `('${pathFrom(name, LOADER)}').requireChunk('./${fileName}')`;
  if (name.startsWith('cli/')) return `#!/usr/bin/env node\nmodule.exports = require${load};\n`;
  const start = `chunk = process.getBuiltinModule('node:module').createRequire(import.meta.url)${load};`;
  const exported = exports.map((it) => `export ${it === 'default' ? it : `const ${it} =`} chunk.${it};\n`);
  return `${isPublic ? withFallback(start, name) : `const ${start}`}\n${exported.join('')}`;
}

/** A bundler that ignores the `module` condition leaves the chunks behind, but it follows a `require`. */
function withFallback(start: string, entry: string): string {
  return `let chunk;
try {
  ${start}
} catch (error) {
  if (typeof require !== 'function') throw error;
  chunk = require('${pathFrom(entry, `dist/${MODULES}/${entry}.js`)}');
}`;
}
