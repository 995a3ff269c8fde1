/** The package as a stranger gets it: installed in an empty folder, from a tarball or from git. */
import { execFile } from 'node:child_process';
import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { build } from 'esbuild';
import { beforeAll, describe, expect, test } from 'vitest';
import { decodePng } from '../../src/codec/png-decode.js';
import { scratchFolder } from '../scratch.js';

const ROOT = join(import.meta.dirname, '../..');
const SQUARE =
  '<svg xmlns="http://www.w3.org/2000/svg" width="2" height="2"><style>rect { fill: teal }</style><rect width="2" height="2"/></svg>';

const run = async (cwd: string, program: string, ...args: string[]) =>
  (await promisify(execFile)(program, args, { cwd })).stdout;

async function tarballIn(folder: string) {
  const packed = await run(ROOT, 'npm', 'pack', '--silent', '--ignore-scripts', '--pack-destination', folder);
  return join(folder, packed.trim().split('\n').at(-1)!);
}

describe.each([
  { source: 'a tarball', specifier: tarballIn },
  { source: 'git', specifier: async () => `git+${pathToFileURL(ROOT).href}` },
])('installed from $source', ({ specifier }) => {
  let folder: string;
  const picture = (name: string) => decodePng(readFileSync(join(folder, name)));

  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), 'queenvg-'));
    writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
    writeFileSync(
      join(folder, 'example.ts'),
      /^```ts\n(.*?)^```/ms.exec(readFileSync(join(ROOT, 'README.md'), 'utf8'))![1],
    );
    writeFileSync(join(folder, 'scene.ts'), "export * from 'queenvg/scene';");
    await run(folder, 'npm', 'install', await specifier(folder), '@types/node@20');
    return () => rmSync(folder, { recursive: true });
  });

  test('the command draws the Tiger on workers, and an SVG file', async () => {
    await run(folder, 'npx', 'queenvg', 'render', 'tiger', '-o', 'tiger.png', '--host-threads', '2');
    await run(ROOT, 'node', 'dist/cli/main.js', 'render', 'tiger', '-o', join(folder, 'expected.png'));
    expect(picture('tiger.png')).toEqual(picture('expected.png'));
    writeFileSync(join(folder, 'square.svg'), SQUARE);
    await run(folder, 'npx', 'queenvg', 'render', 'square.svg', '-o', 'square.png');
    expect([...picture('square.png').data.subarray(0, 4)]).toEqual([0, 128, 128, 255]);
  });

  test("the README's first example type-checks and runs, also as a bundle with nothing beside it", async () => {
    const tsc = join(ROOT, 'node_modules/typescript/bin/tsc');
    await run(
      folder,
      'node',
      tsc,
      '--strict',
      '--module',
      'nodenext',
      '--target',
      'es2023',
      '--types',
      'node',
      'example.ts',
      'scene.ts',
    );
    await run(folder, 'node', 'example.js');

    await expectBundlesToWrite('example.ts', 'triangle.png');
  });

  test('an SVG file with a style sheet is drawn by a bundle with nothing beside it', async () => {
    const script = `import { writeFileSync } from 'node:fs';
      import { renderSvg } from 'queenvg';
      renderSvg(Buffer.from('${SQUARE}')).then((image) => writeFileSync('drawn.png', image.toPng()));`;
    writeFileSync(join(folder, 'svg.js'), script);
    await run(folder, 'node', 'svg.js');
    await expectBundlesToWrite('svg.js', 'drawn.png');
  });

  async function expectBundlesToWrite(entry: string, png: string) {
    for (const [format, outfile, condition] of [
      ['esm', 'bundle.mjs', 'module'],
      ['cjs', 'bundle.cjs', 'module'],
      ['esm', 'bundle.mjs', 'custom'],
      ['cjs', 'bundle.cjs', 'custom'],
    ] as const) {
      await build({
        absWorkingDir: folder,
        entryPoints: [entry],
        bundle: true,
        platform: 'node',
        format,
        conditions: [condition],
        outfile,
        logLevel: 'error',
      });
      const elsewhere = scratchFolder();
      copyFileSync(join(folder, outfile), join(elsewhere, outfile));
      await run(elsewhere, 'node', outfile);
      expect(decodePng(readFileSync(join(elsewhere, png)))).toEqual(picture(png));
    }
  }
});
