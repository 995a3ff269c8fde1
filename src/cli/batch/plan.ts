/** Names on the command line in, jobs out: each input with an output that is its alone. Nothing is written yet. */
import { existsSync, realpathSync, statSync } from 'node:fs';
import { basename, join, relative, resolve } from 'node:path';
import { STANDARD_INPUT } from '../inputs/input.js';

export interface Job {
  readonly input: string;
  readonly output: string;
}

export interface Plan {
  readonly jobs: readonly Job[];
  /** A message for each folder or pattern that holds nothing to draw. */
  readonly faults: readonly string[];
}

export interface Destination {
  readonly output?: string;
  readonly outDir?: string;
}

/** A file to draw, and the part of its path that is kept under the output folder. */
interface Found {
  readonly input: string;
  readonly kept: string;
}

const SVG_NAME = /\.svgz?$/i;
/** From the first folder or file name of a pattern that has a wildcard. */
const WILD_PART = /[^/]*[*?[{(].*/s;
const IGNORES_CASE = process.platform === 'darwin' || process.platform === 'win32';

export async function planJobs(names: readonly string[], { output, outDir = '' }: Destination): Promise<Plan> {
  if (output === undefined && names.includes(STANDARD_INPUT)) {
    throw new Error('standard input has no name to give its picture: draw it alone, with -o');
  }
  const faults: string[] = [];
  const found = new Map<string, Found>();
  for (const name of names) {
    const files = await expand(name);
    if (files.length === 0) faults.push(`cannot draw '${name}': it holds no .svg or .svgz file`);
    for (const file of files) if (!found.has(resolve(file.input))) found.set(resolve(file.input), file);
  }
  if (output !== undefined && found.size > 1) {
    throw new Error(`-o names one picture, but there are ${found.size} inputs: use --out-dir`);
  }
  const jobs = [...found.values()].map(({ input, kept }) => ({
    input,
    output: output ?? join(outDir, `${kept.replace(/\.\w+$/, '')}.png`),
  }));
  refuseOverwriting(jobs);
  return { jobs, faults };
}

/** A name that exists is never taken for a pattern. One that is neither fails later, when it is read. */
async function expand(name: string): Promise<Found[]> {
  const exists = existsSync(name);
  const isFolder = exists && statSync(name).isDirectory();
  if (!isFolder && (exists || !WILD_PART.test(name))) return [{ input: name, kept: basename(name) }];

  const { globSync } = await import('tinyglobby');
  const pattern = isFolder ? '**' : process.platform === 'win32' ? name.replaceAll('\\', '/') : name;
  const base = isFolder ? name : pattern.replace(WILD_PART, '');
  return globSync(pattern, { cwd: isFolder ? name : '.' })
    .filter((file) => SVG_NAME.test(file))
    .sort()
    .map((file) => (isFolder ? { input: join(base, file), kept: file } : { input: file, kept: relative(base, file) }));
}

function refuseOverwriting(jobs: readonly Job[]): void {
  const inputs = new Set(jobs.map(({ input }) => identityOf(input)));
  const writers = new Map<string, string>();
  for (const { input, output } of jobs) {
    const identity = identityOf(output);
    if (inputs.has(identity)) throw new Error(`cannot write '${output}': it is one of the command's inputs`);
    const rival = writers.get(identity);
    if (rival !== undefined) throw new Error(`'${rival}' and '${input}' would both be written to '${output}'`);
    writers.set(identity, input);
  }
}

/** Equal for two names of one file. */
function identityOf(file: string): string {
  const path = existsSync(file) && statSync(file).isFile() ? realpathSync.native(file) : resolve(file);
  return IGNORES_CASE ? path.toLowerCase() : path;
}
