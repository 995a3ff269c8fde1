// Bundles the source into `dist`. A few large modules load three times as fast as hundreds of small ones, and within
// one of them V8 folds the constants that it would otherwise fetch on every use.
import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { build, type BuildOptions, type Plugin } from 'rolldown';

const SOURCE = resolve('src');
/** The conformance adapters drive the built package through its C table, and tests interrupt a write in a child. */
const EXTRA_ENTRIES = ['vg-api/c/call.ts', 'cli/files.ts'];
const VALUE_IMPORT = /^(?:import|export) (?!type )[^;]*?'(\.[^']+)\.js'|\bimport\('(\.[^']+)\.js'\)/gm;

/** A module that no other imports is a program of its own: the library, the command, a worker. */
function programs(): string[] {
  const modules = readdirSync(SOURCE, { recursive: true, encoding: 'utf8' }).filter(
    (file) => /(?<!\.d)\.ts$/.test(file) && !/\bdevice[/\\]/.test(file),
  );
  const imported = new Set<string>();
  const sources = new Map(modules.map((file) => [file, readFileSync(join(SOURCE, file), 'utf8')]));
  for (const [file, source] of sources) {
    for (const match of source.matchAll(VALUE_IMPORT)) imported.add(join(dirname(file), `${match[1] || match[2]}.ts`));
  }
  return modules.filter((file) => !imported.has(file) && !/^kernels\b|\.browser\./.test(file));
}

/** Wherever a module ends up, its `import.meta.url` is that of its place in the source tree, under `dist`. */
const keepModuleUrls: Plugin = {
  name: 'keep-module-urls',
  transform: (code, file) =>
    code.replaceAll(
      'import.meta.url',
      `new URL('__DIST__/${relative(SOURCE, file).replaceAll('\\', '/')}', import.meta.url).href`,
    ),
  renderChunk: (code, { fileName }) =>
    code.replaceAll('__DIST__', relative(dirname(fileName), '.').replaceAll('\\', '/') || '.'),
};

/** `x.browser.ts` stands in for `x.ts`. */
const useBrowserTwins: Plugin = {
  name: 'use-browser-twins',
  load(file) {
    const twin = file.replace(/\.ts$/, '.browser.ts');
    return twin !== file && existsSync(twin) ? readFileSync(twin, 'utf8') : undefined;
  },
};

for (const file of readdirSync('dist', { recursive: true, encoding: 'utf8' })) {
  if (file.endsWith('.js')) rmSync(join('dist', file));
}
const common = {
  platform: 'neutral',
  external: /^(?![./]|[A-Z]:)/,
  optimization: { inlineConst: { mode: 'all', pass: 3 } },
} satisfies BuildOptions;
const output = { chunkFileNames: 'chunks/[name]-[hash].js', comments: false };
const entries = new Set(['index.ts', ...programs(), ...EXTRA_ENTRIES]);
const input = Object.fromEntries([...entries].map((file) => [file.slice(0, -'.ts'.length), join(SOURCE, file)]));

await build({ ...common, input, plugins: [keepModuleUrls], output: { ...output, dir: 'dist' } });
await build({
  ...common,
  input: { portable: resolve('src/portable.ts'), scene: resolve('src/scene/index.ts') },
  plugins: [useBrowserTwins],
  output: { ...output, dir: 'dist/browser' },
});
