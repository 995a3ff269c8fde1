/** Measures one cell of the benchmark (a scene, a size and a mode): checks the pictures, then times the players. */
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { createContext } from 'queenvg';
import { writeOutput } from '../src/cli/files.js';
import { encodePng } from '../src/codec/png.js';
import { MODES, viewOf, type ModeName } from './modes.js';
import { checkPicture, enlarged, shrink } from './picture-check.js';
import type { Player, Size } from './player.js';
import type { Affine, Scene } from './scene.js';
import { SkiaPlayer } from './skia-player.js';
import { median } from './statistics.js';
import { VgPlayer } from './vg-player.js';

const WARM_UP_SHARE = 1 / 3;
const FEWEST_WARM_UP_FRAMES = 3;
const FEWEST_SAMPLES = 3;
const MOST_PIXELS_TO_SUPERSAMPLE = 1920 * 1080;

export interface Cell {
  readonly scene: Scene;
  readonly size: Size;
  readonly mode: ModeName;
}

export interface Settings {
  /** The host thread counts to run QueenVG on. */
  readonly threads: readonly number[];
  /** For one cell: every player, warm-up included. */
  readonly seconds: number;
  /** A folder for the checked pictures. */
  readonly pictures?: string;
}

export interface Timing {
  readonly hostThreads: number;
  readonly milliseconds: number;
  /** Skia's time over ours. */
  readonly ratio: number;
  /** The part of that time before `finish`. */
  readonly callMilliseconds: number;
}

/** A wrong picture gets no time. */
export type Result = Size & { readonly scene: string; readonly mode: ModeName } & (
    | { readonly wrongPicture: string }
    | { readonly samples: number; readonly skiaMilliseconds: number; readonly queenvg: readonly Timing[] }
  );

class ClockedPlayer extends VgPlayer {
  /** For each frame, the time that its calls took before `finish`. With workers, that is the host's own work. */
  readonly callMilliseconds: number[] = [];

  override makeCalls(view: Affine): void {
    const start = performance.now();
    super.makeCalls(view);
    this.callMilliseconds.push(performance.now() - start);
  }
}

export async function measure(cell: Cell, settings: Settings): Promise<Result> {
  const { scene, size, mode } = cell;
  const title = { scene: scene.name, mode, ...size };
  const skia = new SkiaPlayer(scene, size);
  const ours = settings.threads.map(
    (hostThreads) => new ClockedPlayer(createContext({ ...size, hostThreads }), scene, size),
  );
  const players = [skia, ...ours];
  try {
    if (MODES[mode].pathLife !== 'draw') for (const player of players) player.retainPaths();
    const wrongPicture = await findWrongPicture(cell, players, settings);
    if (wrongPicture !== undefined) return { ...title, wrongPicture };

    const samples = await takeSamples(cell, players, settings.seconds);
    const [skiaMilliseconds, ...medians] = samples.map(median);
    const queenvg = medians.map((milliseconds, i) => ({
      hostThreads: settings.threads[i],
      milliseconds,
      ratio: skiaMilliseconds / milliseconds,
      callMilliseconds: median(ours[i].callMilliseconds.slice(-samples[0].length * MODES[mode].framesPerSample)),
    }));
    return { ...title, samples: samples[0].length, skiaMilliseconds, queenvg };
  } finally {
    for (const player of players) player.close();
  }
}

/** Skia is the first player. */
async function findWrongPicture(cell: Cell, players: Player[], settings: Settings): Promise<string | undefined> {
  const { scene, size, mode } = cell;
  const background = Uint8Array.from(scene.background, (channel) => Math.round(channel * 255));
  for (const frame of MODES[mode].checkedFrames) {
    const [reference, picture, ...others] = players.map((player) => {
      player.drawFrame(viewOf(scene, size, frame, MODES[mode]));
      return player.pixels();
    });
    if (settings.pictures !== undefined) {
      const name = `${scene.name.replace(/[^\w-]/g, '_')}-${size.width}x${size.height}-${mode}-${frame}`;
      await writeOutput(join(settings.pictures, `${name}-skia.png`), encodePng({ ...size, data: reference }));
      await writeOutput(join(settings.pictures, `${name}-queenvg.png`), encodePng({ ...size, data: picture }));
    }
    const { passed, wrongPercent, meanError } = checkPicture(picture, reference, size, background);
    if (!passed && !matchesSupersampledSkia(picture, cell, frame, background)) {
      return `frame ${frame} is not Skia's: ${wrongPercent.toFixed(2)}% wrong, mean error ${meanError.toFixed(2)}`;
    }
    if (others.some((other) => Buffer.compare(other, picture) !== 0)) {
      return `frame ${frame} changes with the number of host threads`;
    }
  }
  return undefined;
}

/** Skia only approximates a stroke that is thinner than a pixel, so a small picture may be truer than Skia's own. */
function matchesSupersampledSkia(picture: Uint8Array, cell: Cell, frame: number, background: Uint8Array): boolean {
  const { scene, size, mode } = cell;
  if (size.width * size.height > MOST_PIXELS_TO_SUPERSAMPLE) return false;
  const skia = new SkiaPlayer(scene, enlarged(size));
  skia.drawFrame(viewOf(scene, enlarged(size), frame, MODES[mode]));
  return checkPicture(picture, shrink(skia.pixels(), size), size, background).passed;
}

/** Milliseconds a frame, for each player. They take turns, so that a busy moment on the host costs them all alike. */
async function takeSamples(cell: Cell, players: Player[], seconds: number): Promise<number[][]> {
  let sample = 0;
  async function runRounds(fewest: number, share: number): Promise<number[][]> {
    const times = players.map((): number[] => []);
    const deadline = performance.now() + 1000 * seconds * share;
    for (let round = 0; round < fewest || performance.now() < deadline; round++, sample++) {
      players.forEach((player, i) => times[i].push(timeSample(cell, player, sample)));
      // Skia's objects are freed only when the event loop turns.
      await setImmediate();
    }
    return times;
  }
  await runRounds(FEWEST_WARM_UP_FRAMES / MODES[cell.mode].framesPerSample, WARM_UP_SHARE);
  return runRounds(FEWEST_SAMPLES, 1 - WARM_UP_SHARE);
}

function timeSample({ scene, size, mode }: Cell, player: Player, sample: number): number {
  const { pathLife, framesPerSample } = MODES[mode];
  if (pathLife === 'sample') player.retainPaths();
  const start = performance.now();
  for (let i = 0; i < framesPerSample; i++) {
    player.drawFrame(viewOf(scene, size, sample * framesPerSample + i, MODES[mode]));
  }
  return (performance.now() - start) / framesPerSample;
}
