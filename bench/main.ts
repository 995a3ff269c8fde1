/** `npm run bench`: times scenes through the built package, beside Skia. README.md has the method. */
import { mkdirSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { Command, InvalidArgumentError } from 'commander';
import { decimalNumber, wholeNumber } from '../src/cli/flag-values.js';
import { ExitCode, printError, printJson } from '../src/cli/terminal.js';
import { MAX_REGION_SIDE } from '../src/driver/renderer.js';
import { MAX_CORES } from '../src/gpgpu-sim/machine.js';
import { measure, type Result, type Settings } from './measure.js';
import { MODES, type ModeName } from './modes.js';
import type { Size } from './player.js';
import { bundledTiger, loadScene } from './scene.js';
import { geometricMeans, headingLine, meansLine, resultLine } from './table.js';

const DEFAULT_SIZES = '640x480,1920x1080,3840x2160';
const DEFAULT_MODES = 'cached';
const DEFAULT_THREADS = '1,all';

interface Flags extends Partial<Settings> {
  readonly sizes?: Size[];
  readonly modes?: ModeName[];
  readonly seconds: number;
  readonly json?: boolean;
}

function parseSizes(list: string): Size[] {
  return list.split(',').map((text) => {
    const sides = text.split('x');
    if (sides.length !== 2) throw new InvalidArgumentError('A size looks like 640x480.');
    const [width, height] = sides.map(wholeNumber(1, MAX_REGION_SIDE));
    return { width, height };
  });
}

function parseModes(list: string): ModeName[] {
  const known = Object.keys(MODES);
  const names = list === 'all' ? known : list.split(',');
  if (names.every((name) => known.includes(name))) return names as ModeName[];
  throw new InvalidArgumentError(`The modes are ${known.join(', ')}.`);
}

function parseThreads(list: string): number[] {
  const all = Math.min(availableParallelism(), MAX_CORES);
  return [...new Set(list.split(',').map((text) => (text === 'all' ? all : wholeNumber(1, MAX_CORES)(text))))];
}

async function bench(files: string[], flags: Flags): Promise<void> {
  const { sizes = parseSizes(DEFAULT_SIZES), modes = parseModes(DEFAULT_MODES) } = flags;
  const { threads = parseThreads(DEFAULT_THREADS), seconds, pictures } = flags;
  const scenes = files.length > 0 ? files.map(loadScene) : [bundledTiger()];
  if (pictures !== undefined) mkdirSync(pictures, { recursive: true });
  const print = flags.json ? console.error : console.log;

  const host = { node: process.version, platform: process.platform, arch: process.arch, cpus: availableParallelism() };
  print(`Node ${host.node} on ${host.platform} ${host.arch}, ${host.cpus} CPUs`);
  const runs = [];
  for (const mode of modes) {
    print(`\n${MODES[mode].description}\n${headingLine(threads)}`);
    const results: Result[] = [];
    for (const cell of scenes.flatMap((scene) => sizes.map((size) => ({ scene, size, mode })))) {
      const result = await measure(cell, { threads, seconds, pictures });
      if ('wrongPicture' in result) process.exitCode = ExitCode.different;
      results.push(result);
      print(resultLine(result));
    }
    const means = geometricMeans(results, threads);
    print(meansLine(means));
    runs.push({ mode, results, geometricMeans: means });
  }
  if (flags.json) printJson({ host, runs });
}

try {
  await new Command('npm run bench --')
    .description('Time scenes through QueenVG and Skia in the same run.')
    .argument('[files...]', 'scene files, .json or .json.gz (default: the bundled Tiger)')
    .option('--sizes <list>', `picture sizes (default: ${DEFAULT_SIZES})`, parseSizes)
    .option('--modes <list>', `${Object.keys(MODES).join(', ')} or all (default: ${DEFAULT_MODES})`, parseModes)
    .option('--threads <list>', `host threads for QueenVG (default: ${DEFAULT_THREADS})`, parseThreads)
    .option('--seconds <time>', 'the time to spend on each scene, size and mode', decimalNumber(0, 3600), 2)
    .option('--pictures <folder>', 'write the checked pictures of both renderers there')
    .option('--json', 'print the figures as JSON, and the table on standard error')
    .addHelpText('after', '\nExample:\n  npm run bench -- map.json.gz --sizes 1920x1080 --modes all --threads 1')
    .action(bench)
    .parseAsync();
} catch (error) {
  printError((error as Error).message);
  process.exitCode = ExitCode.failure;
}
