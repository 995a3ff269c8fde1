/** Names on the command line in, jobs out: each input with an output that is its alone. Nothing is written yet. */
import { existsSync, realpathSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { STANDARD_INPUT } from '../inputs/input.js';
import { findInputs, type Found } from './find.js';

export interface Job {
  readonly input: string;
  readonly output: string;
}

export interface Plan {
  readonly jobs: readonly Job[];
  /** A message for each folder or pattern that cannot be read, or holds nothing to draw. */
  readonly faults: readonly string[];
}

export interface Destination {
  readonly output?: string;
  readonly outDir?: string;
}

const IGNORES_CASE = process.platform === 'darwin' || process.platform === 'win32';

export async function planJobs(names: readonly string[], { output, outDir = '' }: Destination): Promise<Plan> {
  if (output === undefined && names.includes(STANDARD_INPUT)) {
    throw new Error('standard input has no name to give its picture: draw it alone, with -o');
  }
  const faults: string[] = [];
  const found = new Map<string, Found>();
  for (const name of names) {
    const files = await findInputs(name, faults);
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
