/** `npm run bench:features`: each feature on a small and a large picture, beside Skia. `../README.md` has the method. */
import { readdirSync } from 'node:fs';
import { basename } from 'node:path';
import { Command } from 'commander';
import { decimalNumber, wholeNumber } from '../../src/cli/flag-values.js';
import { printJson } from '../../src/cli/terminal.js';
import { MAX_CORES } from '../../src/gpgpu-sim/machine.js';
import type { Feature } from './feature.js';
import { type Figures, measure, type Settings, type SizeName, SIZES } from './measure.js';

const FAMILIES = new URL('families/', import.meta.url);
const SIZE_NAMES = Object.keys(SIZES) as SizeName[];

/** Every file in `families/` exports its `FEATURES`. */
async function loadFeatures(): Promise<Feature[]> {
  const families = readdirSync(FAMILIES).map(async (file) => {
    const { FEATURES } = (await import(new URL(file, FAMILIES).href)) as { FEATURES: Feature[] };
    return FEATURES.map((feature) => ({ ...feature, name: `${basename(file, '.ts')}: ${feature.name}` }));
  });
  return (await Promise.all(families)).flat();
}

const line = (label: string, cells: string[]): string =>
  label.padEnd(48) + cells.map((cell) => cell.padStart(11)).join('');

function cellsOf(figures: Figures): string[] {
  if ('wrongPicture' in figures) return [` WRONG PICTURE: ${figures.wrongPicture}`];
  const { queenvg, skia } = figures;
  return [queenvg.toFixed(1), skia?.toFixed(1) ?? '-', skia === undefined ? '-' : `${(skia / queenvg).toFixed(2)}x`];
}

async function bench(pattern: string, flags: Settings & { json?: boolean }): Promise<void> {
  const print = flags.json ? console.error : console.log;
  const features = (await loadFeatures()).filter(({ name }) => new RegExp(pattern, 'i').test(name));
  if (features.length === 0) program.error(`No feature matches '${pattern}'.`);
  print(
    line(
      'Least µs an operation',
      SIZE_NAMES.flatMap((size) => [size, 'Skia', 'vs Skia']),
    ),
  );
  const results = [];
  for (const feature of features) {
    const row = [];
    for (const size of SIZE_NAMES) row.push({ feature: feature.name, size, ...(await measure(feature, size, flags)) });
    print(line(feature.name, row.flatMap(cellsOf)));
    results.push(...row);
  }

  const ratios = results.flatMap((result) => ('skia' in result && result.skia ? [result.skia / result.queenvg] : []));
  const wrong = results.some((result) => 'wrongPicture' in result);
  const geometricMean = wrong
    ? undefined
    : Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length);
  if (geometricMean) print(`Geometric mean ${geometricMean.toFixed(2)}x, least ${Math.min(...ratios).toFixed(2)}x`);
  if (flags.json) printJson({ results, geometricMean });
  if (wrong) process.exitCode = 1;
}

const program = new Command('bench:features')
  .argument('[pattern]', 'a regular expression that picks features by name', '')
  .option('--seconds <s>', 'time for each feature and size', decimalNumber(0, 3600), 0.3)
  .option('--threads <n>', "QueenVG's host threads", wholeNumber(1, MAX_CORES), 1)
  .option('--cpu-time', "count the process's CPU time, which a busy host disturbs less")
  .option('--json', 'figures as JSON on standard output')
  .action(bench);
await program.parseAsync();
