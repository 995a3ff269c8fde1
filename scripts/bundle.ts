// Bundles the source into `dist`. A few large modules load three times as fast as hundreds of small ones, and within
// one of them V8 folds the constants that it would otherwise fetch on every use.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { basename, dirname, join } from 'node:path';
import { build, type BuildOptions, type OutputChunk, type OutputOptions } from 'rolldown';
import { asCachedChunks, CHUNK_OUTPUT, LOADER, loadAtFirstUse, skipUnusedImports } from './bundle/cached-chunks.js';
import { licencesOf } from './bundle/licences.js';
import { keepModuleUrls, loadBuiltinsDirectly, parseJsonLate, SOURCE, useBrowserTwins } from './bundle/plugins.js';
import { MODULES, starterOf } from './bundle/starters.js';

/** What a program imports. Node loads these from the cached chunks, and bundlers from modules of their own. */
const PUBLIC_ENTRIES = ['index', 'scene/index'];

/** These share their chunks, and so one device. */
const ENTRIES = [
  ...PUBLIC_ENTRIES,
  'cli/main',
  'cli/batch/worker',
  'svg/backlog/worker',
  'remote/farm/render-thread',
  'remote/server/session-process',
  // The conformance adapters drive the built package through its C table.
  'vg-api/c/call',
];

/** Each of these is one small file, so that its thread or page starts quickly. */
const SELF_CONTAINED = [
  'gpgpu-sim/worker',
  'remote/client/link-worker',
  'remote/server/watchdog',
  'remote/viewer/script',
];

/**
 * Every file costs a process time, so these modules take with them all their imports that are not yet taken.
 * A chunk named `late-…` is loaded where it is first used, so name its exports only inside functions.
 */
const CHUNKS = {
  core: ['src/portable.ts', 'src/svg/errors.ts', 'src/scene/framing.ts', 'src/scene/kept-context.ts'],
  'late-png': ['src/codec/png-decode.ts'],
  svg: ['src/svg/render.ts'],
  library: ['src/svg/index.ts', 'src/remote/client/link.ts', 'src/remote/wire/messages.ts'],
  'late-remote': ['src/remote/client/connect.ts', 'src/remote/wall/connect-wall.ts', 'src/remote/trace/'],
  command: ['src/cli/commands/render.ts'],
};
const groups = Object.entries(CHUNKS).map(([name, places]) => ({
  name,
  test: (file: string) => places.some((place) => file.replaceAll('\\', '/').includes(place)),
}));

const sourceOf = (entry: string): string => join(SOURCE, `${entry}.ts`);
const inputOf = (entries: string[]): Record<string, string> =>
  Object.fromEntries(entries.map((entry) => [entry, sourceOf(entry)]));

/** A package that users install stays outside. Any other, which is one that short processes need, is bundled in. */
const manifest = JSON.parse(readFileSync('package.json', 'utf8')) as Record<string, object>;
const installed = Object.keys({ ...manifest.dependencies, ...manifest.optionalDependencies, ...manifest.imports });
const isInstalled = (id: string): boolean => installed.some((name) => id === name || id.startsWith(`${name}/`));

async function bundle(options: BuildOptions, output: OutputOptions): Promise<OutputChunk[]> {
  const built = await build({
    external: isInstalled,
    optimization: { inlineConst: { mode: 'all', pass: 3 } },
    ...options,
    // One character beyond ASCII makes Node decode a whole file slowly.
    output: { dir: 'dist', chunkFileNames: 'chunks/[name]-[hash].js', comments: false, charset: 'ascii', ...output },
  });
  return built.output.filter((file) => file.type === 'chunk');
}

for (const file of readdirSync('dist', { recursive: true, encoding: 'utf8' })) {
  if (/\.(?:c?js|cache)$/.test(file)) rmSync(join('dist', file));
}

const forNode = {
  platform: 'neutral',
  resolve: { conditionNames: ['node', 'import', 'default'], mainFields: ['module', 'main'] },
  plugins: [keepModuleUrls, loadBuiltinsDirectly, parseJsonLate],
} satisfies BuildOptions;
const [cached, ...others] = await Promise.all([
  bundle(
    {
      ...forNode,
      input: inputOf(ENTRIES),
      plugins: [skipUnusedImports, asCachedChunks, loadAtFirstUse, parseJsonLate],
    },
    { ...CHUNK_OUTPUT, codeSplitting: { groups } },
  ),
  bundle(
    { ...forNode, input: sourceOf('code-cache'), plugins: [], external: isBuiltin },
    { format: 'cjs', entryFileNames: basename(LOADER) },
  ),
  bundle(
    { ...forNode, input: inputOf(PUBLIC_ENTRIES) },
    { entryFileNames: `${MODULES}/[name].js`, chunkFileNames: `${MODULES}/[name]-[hash].js` },
  ),
  ...SELF_CONTAINED.map((entry) => bundle({ ...forNode, input: inputOf([entry]) }, {})),
  bundle(
    {
      platform: 'browser',
      input: { portable: sourceOf('portable'), scene: sourceOf('scene/index') },
      plugins: [useBrowserTwins],
    },
    { dir: 'dist/browser' },
  ),
]);
writeFileSync('dist/LICENCES.md', licencesOf([cached, ...others].flat().flatMap(({ moduleIds }) => moduleIds)));
for (const entry of cached.filter(({ isEntry }) => isEntry)) {
  mkdirSync(dirname(`dist/${entry.name}`), { recursive: true });
  writeFileSync(`dist/${entry.name}.js`, starterOf(entry, PUBLIC_ENTRIES.includes(entry.name)));
}
writeFileSync('dist/cli/package.json', '{ "type": "commonjs" }\n');
execFileSync(process.execPath, ['scripts/bundle/rehearse.js']);
