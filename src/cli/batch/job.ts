/** One job of `queenvg render`, on whichever thread takes it: an input in, a PNG's bytes or a message out. */
import type { Rect } from '../../driver/renderer.js';
import type { Context, ContextOptions } from '../../portable.js';
import { withKeptContext } from '../../scene/kept-context.js';
import { SvgError } from '../../svg/errors.js';
import { drawOnce } from '../draw-once.js';
import { type Contents, isSameFile, stopListeningForSignals } from '../files.js';
import { type Frame, type FrameFlags, openSource } from '../frame.js';
import type { Job } from './plan.js';
import { isPoster, posterPng } from './poster.js';

/** A smaller picture is soon drawn, so Ctrl-C can wait for it. */
const LEAST_SLOW_PIXELS = 4_000_000;

export interface Figures {
  readonly width: number;
  readonly height: number;
  readonly quality: string;
  readonly machine: string;
  cores: number;
  wallMilliseconds: number;
  workItemsPerCore: readonly number[];
  readonly warnings: readonly string[];
}

/** A poster is drawn as its `png` is read, so its figures are complete only then. */
export type Outcome = { readonly png: Contents; readonly figures: Figures } | { readonly error: string };

export function isStreamed(outcome: Outcome): boolean {
  return 'png' in outcome && !(outcome.png instanceof Uint8Array);
}

export async function runJob(job: Job, flags: FrameFlags, onCodeLoaded?: () => void): Promise<Outcome> {
  try {
    return await draw(job, flags, onCodeLoaded);
  } catch (error) {
    const { message } = error as Error;
    const namesFile = error instanceof SvgError || message.includes(`'${job.input}'`);
    return { error: namesFile ? message : `${job.input}: ${message}` };
  }
}

async function draw({ input: name, output }: Job, flags: FrameFlags, onCodeLoaded?: () => void): Promise<Outcome> {
  const source = await openSource(name, flags, onCodeLoaded);
  const { warnings = [], linkedFiles = [] } = source;
  if (linkedFiles.some((file) => isSameFile(file, output))) {
    throw new Error(`cannot write '${output}': '${name}' links to it`);
  }
  const frame = await source.frame(flags);
  const { width, height, region } = frame.contextOptions as ContextOptions;
  if (width * height >= LEAST_SLOW_PIXELS) await stopListeningForSignals();
  const { quality, machine } = flags;
  const figures: Figures = {
    width,
    height,
    quality,
    machine,
    cores: 0,
    wallMilliseconds: 0,
    workItemsPerCore: [],
    warnings,
  };
  if (region !== undefined || !isPoster(figures))
    return { png: drawPart(frame, region, figures, (vg) => vg.toPng()), figures };
  return { png: posterPng(figures, (tile) => drawPart(frame, tile, figures, (vg) => vg.toRgba())), figures };
}

/** Draws a region of the frame, or all of it, adds the cost to `figures`, and reads the result. */
function drawPart(
  frame: Frame,
  region: Rect | undefined,
  figures: Figures,
  read: (vg: Context) => Uint8Array,
): Uint8Array {
  const start = process.hrtime.bigint();
  const finish = (vg: Context, earlierItems: readonly number[] = []): Uint8Array => {
    figures.wallMilliseconds += Number(process.hrtime.bigint() - start) / 1e6;
    const drawnItems = vg.statistics().workItemsPerCore.map((items, core) => items - (earlierItems.at(core) ?? 0));
    figures.cores = drawnItems.length;
    figures.workItemsPerCore = drawnItems.map((items, core) => items + (figures.workItemsPerCore.at(core) ?? 0));
    return read(vg);
  };
  if (!frame.isScene) return drawOnce(frame, { region }, finish);
  return withKeptContext({ ...frame.contextOptions, region }, (vg, { isNew }) => {
    const earlierItems = isNew ? [] : vg.statistics().workItemsPerCore;
    frame.draw(vg);
    return finish(vg, earlierItems);
  });
}
