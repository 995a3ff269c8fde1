/** One job of `queenvg render`, on whichever thread takes it: an input in, a PNG's bytes or a message out. */
import { createContext } from '../../index.js';
import { SvgError } from '../../svg/errors.js';
import { isSameFile } from '../files.js';
import { type FrameFlags, openSource } from '../frame.js';
import type { Job } from './plan.js';

export interface Figures {
  readonly width: number;
  readonly height: number;
  readonly quality: string;
  readonly machine: string;
  readonly cores: number;
  readonly wallMilliseconds: number;
  readonly workItemsPerCore: readonly number[];
  readonly warnings: readonly string[];
}

export type Outcome = { readonly png: Uint8Array; readonly figures: Figures } | { readonly error: string };

export async function runJob(job: Job, flags: FrameFlags): Promise<Outcome> {
  try {
    return await draw(job, flags);
  } catch (error) {
    const { message } = error as Error;
    const namesFile = error instanceof SvgError || message.includes(`'${job.input}'`);
    return { error: namesFile ? message : `${job.input}: ${message}` };
  }
}

async function draw({ input: name, output }: Job, flags: FrameFlags): Promise<Outcome> {
  const source = await openSource(name, flags);
  const { warnings = [], linkedFiles = [] } = source;
  if (linkedFiles.some((file) => isSameFile(file, output))) {
    throw new Error(`cannot write '${output}': '${name}' links to it`);
  }
  const frame = await source.frame(flags);
  const { width, height } = frame.contextOptions;
  const { quality, machine } = flags;

  const start = process.hrtime.bigint();
  const vg = createContext(frame.contextOptions);
  try {
    frame.draw(vg);
    const wallMilliseconds = Number(process.hrtime.bigint() - start) / 1e6;
    const { workItemsPerCore } = vg.statistics();
    const cores = workItemsPerCore.length;
    const figures = { width, height, quality, machine, cores, wallMilliseconds, workItemsPerCore, warnings };
    return { png: vg.toPng(), figures };
  } finally {
    vg.close();
  }
}
