/** `npm run bench:svg`: SVG bytes to PNG bytes, beside resvg-js and sharp. `../README.md` has the method. */
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Command } from 'commander';
import { decimalNumber } from '../../src/cli/flag-values.js';
import { printJson } from '../../src/cli/terminal.js';
import { decodePng } from '../../src/codec/png-decode.js';
import { diffImages } from '../../src/report/pixel-diff.js';
import { RENDERERS } from './renderers.js';
import { TIGER, type Workload, WORKLOADS } from './workloads.js';

interface Flags {
  readonly emoji?: string;
  readonly seconds: number;
  readonly json?: boolean;
}

interface Figures {
  readonly milliseconds: number[];
  readonly bytes: number[];
  readonly differingPercent: number;
}

/** Makes a workload's PNG files with one renderer. */
type Run = (renderer: string) => Promise<Uint8Array[]>;

const NAMES = Object.keys(RENDERERS);
const SCRIPT = join(import.meta.dirname, 'renderers.js');
const COMMAND = join(import.meta.dirname, '../../dist/cli/main.js');
const MOST_DIFFERING_PERCENT = 2;

function inProcess({ files, ...options }: Workload): Run {
  return async (renderer) => {
    const render = await RENDERERS[renderer]();
    if (options.together) return Promise.all(files.map((file) => render(file, options)));
    const pngs = [];
    for (const file of files) pngs.push(await render(file, options));
    return pngs;
  };
}

function inNewProcess(folder: string, asCommand: boolean, scale: number): Run {
  return (renderer) => {
    const output = join(mkdtempSync(join(folder, renderer)), 'tiger.png');
    const args =
      asCommand && renderer === NAMES[0]
        ? [COMMAND, 'render', TIGER, '-o', output, '--scale']
        : [SCRIPT, renderer, TIGER, output];
    execFileSync(process.execPath, [...args, String(scale)]);
    return Promise.resolve([readFileSync(output)]);
  };
}

/** Our command, and the others' scripts. */
function folderInNewProcess(folder: string, { files }: Workload): Run {
  const input = join(folder, 'svg');
  mkdirSync(input);
  files.forEach((file, index) => writeFileSync(join(input, `${index}.svg`), file));
  return (renderer) => {
    const output = mkdtempSync(join(folder, renderer));
    const args =
      renderer === NAMES[0] ? [COMMAND, 'render', input, '--out-dir', output] : [SCRIPT, renderer, input, output];
    execFileSync(process.execPath, args);
    return Promise.resolve(readdirSync(output).map((name) => readFileSync(join(output, name))));
  };
}

/** The workloads that take a new process, given a folder to write in. */
const PROCESSES: Record<string, (folder: string, emoji?: string) => Run> = {
  script: (folder) => inNewProcess(folder, false, 1),
  command: (folder) => inNewProcess(folder, true, 1),
  'script 1920': (folder) => inNewProcess(folder, false, WORKLOADS.tiger().scale),
  'command 1920': (folder) => inNewProcess(folder, true, WORKLOADS.tiger().scale),
  folder: (folder, emoji) => folderInNewProcess(folder, WORKLOADS.emoji(emoji)),
};

function runOf(name: string, folder: string, emoji?: string): Run {
  return name in PROCESSES ? PROCESSES[name](folder, emoji) : inProcess(WORKLOADS[name](emoji));
}

const sum = (values: number[]): number => values.reduce((a, b) => a + b, 0);

async function measure(run: Run, seconds: number): Promise<Figures> {
  const outputs: Uint8Array[][] = [];
  for (const name of NAMES) outputs.push(await run(name));
  const [ours, theirs] = outputs;
  const differences = ours.map((png, i) => diffImages(decodePng(theirs[i]), decodePng(png)).figures.differingPercent);
  const differingPercent = sum(differences) / ours.length;

  const milliseconds = NAMES.map(() => Infinity);
  for (const end = performance.now() + 1000 * seconds; differingPercent <= MOST_DIFFERING_PERCENT;) {
    for (const [index, name] of NAMES.entries()) {
      const start = performance.now();
      await run(name);
      milliseconds[index] = Math.min(milliseconds[index], performance.now() - start);
    }
    if (performance.now() > end) break;
  }
  return { milliseconds, bytes: outputs.map((pngs) => sum(pngs.map(({ length }) => length))), differingPercent };
}

const line = (label: string, cells: string[]): string =>
  label.padEnd(12) + cells.map((cell) => cell.padStart(13)).join('');

function cellsOf({ milliseconds, bytes, differingPercent }: Figures): string[] {
  if (differingPercent > MOST_DIFFERING_PERCENT) return [`WRONG PICTURE: ${differingPercent.toFixed(1)}% differs`];
  const share = ([ours, ...rivals]: number[]): number => ours / Math.min(...rivals);
  return [
    ...[...milliseconds.map((time) => time.toFixed(1)), `${(1 / share(milliseconds)).toFixed(2)}x`],
    ...[...bytes.map((size) => (size / 1000).toFixed(0)), `${share(bytes).toFixed(2)}x`],
  ];
}

async function bench(pattern: string, { emoji, seconds, json }: Flags): Promise<void> {
  const print = json ? console.error : console.log;
  const names = Object.keys({ ...WORKLOADS, ...PROCESSES }).filter((name) => new RegExp(pattern, 'i').test(name));
  if (names.length === 0) program.error(`No workload matches '${pattern}'.`);
  print(line('', [...NAMES.map((name) => `${name} ms`), 'vs best', ...NAMES.map((name) => `${name} kB`), 'size']));
  const results: Record<string, Figures> = {};
  const folder = mkdtempSync(join(tmpdir(), 'queenvg-'));
  try {
    for (const name of names) {
      results[name] = await measure(runOf(name, folder, emoji), seconds);
      print(line(name, cellsOf(results[name])));
      if (results[name].differingPercent > MOST_DIFFERING_PERCENT) process.exitCode = 1;
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
  if (json) printJson({ renderers: NAMES, results });
}

const program = new Command('npm run bench:svg --')
  .argument('[pattern]', 'time only the workloads whose names match', '')
  .option('--emoji <folder>', 'SVG files of 128 px to take the emoji from')
  .option('--seconds <n>', 'start no new round of a workload after this long', decimalNumber(0, 3600), 3)
  .option('--json', 'print the figures as JSON')
  .action(bench);
await program.parseAsync();
