/**
 * Renders every `NAME.svg` under a folder and scores it against `NAME.png`. It fails if a case does that is not in the
 * list of known failures; `--update` rewrites that list. With `--resvg`, the reference is what resvg-js draws.
 */
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve, sep } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { Resvg } from '@resvg/resvg-js';
import { Command } from 'commander';
import pixelmatch from 'pixelmatch';
import { renderSvg } from 'queenvg';
import { decodePng } from '../src/codec/png-decode.js';

interface Flags {
  readonly scorer: string;
  readonly root?: string;
  readonly known?: string;
  readonly update?: boolean;
  readonly only?: string;
  readonly out?: string;
  readonly resvg?: number;
}

type Score = (
  actual: Uint8Array,
  expected: Uint8Array,
  width: number,
  height: number,
  compare: typeof pixelmatch,
) => { pass: boolean; fraction: number };

const command = new Command()
  .argument('<folder>', 'the cases')
  .requiredOption('--scorer <module>', 'exports score(actual, expected, width, height, pixelmatch)')
  .option('--root <folder>', "what the cases may link to, with their fonts in 'fonts' (default: the cases' folder)")
  .option('--known <file>', 'the cases that are known to fail, one a line')
  .option('--update', 'rewrite the known failures')
  .option('--only <pattern>', 'run the cases whose names match a regular expression')
  .option('--out <folder>', 'keep the pictures of the cases that fail')
  .option('--resvg <width>', 'compare with resvg-js at this width, for files that come without pictures', Number)
  .parse();
const [folder] = command.args;
const flags = command.opts<Flags>();
const { score } = (await import(pathToFileURL(resolve(flags.scorer)).href)) as { score: Score };

const root = flags.root ?? folder;
const fontOptions = {
  fonts: [join(root, 'fonts')].filter((fonts) => existsSync(fonts)),
  systemFonts: false,
  genericFamilies: {
    serif: 'Noto Serif',
    'sans-serif': 'Noto Sans',
    cursive: 'Yellowtail',
    fantasy: 'Sedgwick Ave Display',
    monospace: 'Noto Mono',
  },
};

function referenceOf(name: string): Uint8Array {
  if (flags.resvg === undefined) return readFileSync(join(folder, `${name}.png`));
  const { serif, 'sans-serif': sansSerif } = fontOptions.genericFamilies;
  const font = {
    loadSystemFonts: false,
    fontDirs: fontOptions.fonts,
    defaultFontFamily: serif,
    serifFamily: serif,
    sansSerifFamily: sansSerif,
  };
  return new Resvg(readFileSync(join(folder, `${name}.svg`)), { font, fitTo: { mode: 'width', value: flags.resvg } })
    .render()
    .asPng();
}

/** Why a case fails, if it does. */
async function faultOf(name: string): Promise<string | undefined> {
  const file = join(folder, `${name}.svg`);
  const expected = decodePng(referenceOf(name));
  const { width, height } = expected;
  const options = { width, fileName: name, baseDir: dirname(file), rootDir: root, ...fontOptions };
  try {
    const actual = await renderSvg(readFileSync(file), options);
    if (actual.height !== height) return `the height is ${actual.height}, not ${height}`;
    const { pass, fraction } = score(actual.data, expected.data, width, height, pixelmatch);
    if (pass) return undefined;
    if (flags.out) {
      mkdirSync(dirname(join(flags.out, name)), { recursive: true });
      writeFileSync(join(flags.out, `${name}.png`), actual.toPng());
    }
    return `${(100 * fraction).toFixed(1)}% of the pixels differ`;
  } catch (error) {
    return String(error);
  }
}

const names = readdirSync(folder, { recursive: true, encoding: 'utf8' })
  .filter((path) => path.endsWith('.svg'))
  .map((path) => path.slice(0, -'.svg'.length).replaceAll(sep, '/'))
  .filter((name) => new RegExp(flags.only ?? '').test(name))
  .sort();
if (names.length === 0) command.error(`no cases under ${folder}`);
const known = new Set(flags.known && existsSync(flags.known) ? readFileSync(flags.known, 'utf8').match(/.+/g) : []);
const failures = new Set<string>();
for (const name of names) {
  const fault = await faultOf(name);
  // resvg-js frees its pictures only between tasks.
  await setImmediate();
  if (fault !== undefined) failures.add(name);
  if (fault !== undefined && !known.has(name)) console.log(`FAIL ${name}: ${fault}`);
  if (fault === undefined && known.delete(name)) console.log(`now passes: ${name}`);
}

const chapters = new Set(names.filter((name) => name.includes('/')).map((name) => name.replace(/\/.*/, '/')));
for (const chapter of [...chapters, '']) {
  const cases = names.filter((name) => name.startsWith(chapter));
  console.log(`${chapter || 'all'}: ${cases.filter((name) => !failures.has(name)).length} of ${cases.length}`);
}
if (flags.update && flags.known)
  writeFileSync(flags.known, [...new Set([...known, ...failures])].sort().join('\n') + '\n');
else if ([...failures].some((name) => !known.has(name))) process.exitCode = 1;
