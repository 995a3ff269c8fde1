/** Measures one feature at one size: checks the pictures, then times the two renderers in turn. */
import { setImmediate } from 'node:timers/promises';
import { createCanvas } from '@napi-rs/canvas';
import { createContext, VG } from 'queenvg';
import { checkPicture } from '../picture-check.js';
import type { Feature } from './feature.js';

/** A small operation is repeated before the wait, as it would be in a frame. */
export const SIZES = { small: { side: 64, repeats: 32 }, large: { side: 1024, repeats: 1 } };
export type SizeName = keyof typeof SIZES;

const FEWEST_SAMPLES = 5;

export interface Settings {
  readonly seconds: number;
  readonly threads: number;
  readonly cpuTime?: boolean;
}

/** Times are the least of the samples, in microseconds for one operation. */
export type Figures = { readonly wrongPicture: string } | { readonly queenvg: number; readonly skia?: number };

interface Runner {
  readonly operation: () => unknown;
  readonly finish: () => unknown;
}

export async function measure(feature: Feature, size: SizeName, settings: Settings): Promise<Figures> {
  const { side, repeats } = SIZES[size];
  const vg = createContext({ width: side, height: side, hostThreads: settings.threads, ...feature.options });
  try {
    const runners: Runner[] = [{ operation: feature.queenvg(vg, side), finish: () => vg.finish() }];
    const canvas = createCanvas(side, side).getContext('2d');
    // The canvas only records its calls. Reading a pixel makes it draw them.
    if (feature.skia)
      runners.push({ operation: feature.skia(canvas, side), finish: () => canvas.getImageData(0, 0, 1, 1) });

    if (feature.skia && feature.unlike === undefined) {
      for (const { operation } of runners) operation();
      const ours = new Uint8Array(4 * side * side);
      vg.readPixels(ours, 4 * side, VG.sABGR_8888, 0, 0, side, side);
      const theirs = new Uint8Array(canvas.getImageData(0, 0, side, side).data);
      const check = checkPicture(ours, theirs, { width: side, height: side }, new Uint8Array(4));
      if (!check.passed)
        return { wrongPicture: `${check.wrongPercent.toFixed(1)}% wrong, mean error ${check.meanError.toFixed(1)}` };
    }
    const [queenvg, skia] = await leastTimes(runners, repeats, settings);
    return { queenvg, skia };
  } finally {
    vg.close();
  }
}

function cpuMicroseconds(): number {
  const { user, system } = process.cpuUsage();
  return user + system;
}

async function leastTimes(runners: Runner[], repeats: number, { seconds, cpuTime }: Settings): Promise<number[]> {
  const now = cpuTime ? cpuMicroseconds : (): number => 1000 * performance.now();
  const least = runners.map(() => Infinity);
  const deadline = performance.now() + 1000 * seconds;
  for (let sample = 0; sample < FEWEST_SAMPLES || performance.now() < deadline; sample++) {
    runners.forEach(({ operation, finish }, i) => {
      const start = now();
      for (let repeat = 0; repeat < repeats; repeat++) operation();
      finish();
      least[i] = Math.min(least[i], (now() - start) / repeats);
    });
    // Skia's objects are freed only when the event loop turns.
    await setImmediate();
  }
  return least;
}
