// Bundles the source into `dist`. A few large modules load three times as fast as hundreds of small ones, and within
// one of them V8 folds the constants that it would otherwise fetch on every use.
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { join, resolve } from 'node:path';
import { build, type BuildOptions, type OutputOptions } from 'rolldown';
import { asCachedChunks, COMMAND_OUTPUT, finishCommand, loadSpawnLate } from './bundle/command.js';
import { licencesOf } from './bundle/licences.js';
import { keepModuleUrls, loadBuiltinsDirectly, parseJsonLate, SOURCE, useBrowserTwins } from './bundle/plugins.js';

/** These share their chunks, and so one device. */
const ENTRIES = [
  'index',
  'scene/index',
  'remote/farm/render-thread',
  'remote/server/session-process',
  // The conformance adapters drive the built package through its C table.
  'vg-api/c/call',
];

/** The command has a bundle of its own, in CommonJS, which Node starts sooner and V8 can cache. */
const COMMAND_ENTRIES = ['cli/main', 'cli/batch/worker'];

/** Each of these is one small file, so that its thread or page starts quickly. */
const SELF_CONTAINED = [
  'gpgpu-sim/worker',
  'remote/client/link-worker',
  'remote/server/watchdog',
  'remote/viewer/script',
];

/** Every file costs a process time, so these modules take with them all their imports that are not yet taken. */
const LIBRARY_CHUNKS = { core: ['portable', 'svg/errors'], svg: ['svg/render'], library: ['index'] };
const COMMAND_CHUNKS = { command: ['cli/commands/render'], svg: ['cli/inputs/svg'] };

const sourceOf = (entry: string): string => join(SOURCE, `${entry}.ts`);
const inputOf = (entries: string[]): Record<string, string> =>
  Object.fromEntries(entries.map((entry) => [entry, sourceOf(entry)]));
const splitInto = (chunks: Record<string, string[]>): OutputOptions['codeSplitting'] => ({
  groups: Object.entries(chunks).map(([name, modules]) => ({
    name,
    test: (file: string) => modules.map(sourceOf).includes(resolve(file)),
  })),
});

/** A package that users install stays outside. Any other, which is one that short processes need, is bundled in. */
const manifest = JSON.parse(readFileSync('package.json', 'utf8')) as Record<string, object>;
const installed = Object.keys({ ...manifest.dependencies, ...manifest.optionalDependencies, ...manifest.imports });
const isInstalled = (id: string): boolean => installed.some((name) => id === name || id.startsWith(`${name}/`));

/** Returns the files that went in. */
async function bundle(options: BuildOptions, output: OutputOptions): Promise<string[]> {
  const built = await build({
    external: isInstalled,
    optimization: { inlineConst: { mode: 'all', pass: 3 } },
    ...options,
    // One character beyond ASCII makes Node decode a whole file slowly.
    output: { dir: 'dist', chunkFileNames: 'chunks/[name]-[hash].js', comments: false, charset: 'ascii', ...output },
  });
  return built.output.flatMap((file) => (file.type === 'chunk' ? file.moduleIds : []));
}

for (const file of readdirSync('dist', { recursive: true, encoding: 'utf8' })) {
  if (/\.(?:js|cache)$/.test(file)) rmSync(join('dist', file));
}

const forNode = {
  platform: 'neutral',
  resolve: { conditionNames: ['node', 'import', 'default'], mainFields: ['module', 'main'] },
  plugins: [keepModuleUrls, loadBuiltinsDirectly, parseJsonLate],
} satisfies BuildOptions;
const files = await Promise.all([
  bundle({ ...forNode, input: inputOf(ENTRIES) }, { codeSplitting: splitInto(LIBRARY_CHUNKS) }),
  bundle(
    { ...forNode, input: inputOf(COMMAND_ENTRIES), plugins: [asCachedChunks, loadSpawnLate, parseJsonLate] },
    { ...COMMAND_OUTPUT, codeSplitting: splitInto(COMMAND_CHUNKS) },
  ),
  bundle({ ...forNode, input: inputOf(['cli/code-cache']), plugins: [], external: isBuiltin }, { format: 'cjs' }),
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
writeFileSync('dist/LICENCES.md', licencesOf(files.flat()));
finishCommand(COMMAND_ENTRIES);
