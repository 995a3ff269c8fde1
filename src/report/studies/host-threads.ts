/** Real time, not simulated: how long the fast build takes to draw a frame on this host's threads. */
import { type Context, type ContextOptions, createContext } from '../../index.js';
import { fixed, type Section, times } from '../document.js';

/** Frames are drawn until both have been reached, which lets V8 optimise them. The quickest counts. */
const LEAST_FRAMES = 5;
const LEAST_MILLISECONDS = 500;

export interface WallTime {
  readonly hostThreads: number;
  readonly wallMilliseconds: number;
}

export function measureWallTime(draw: (vg: Context) => void, options: ContextOptions, hostThreads: number): WallTime {
  const vg = createContext({ ...options, hostThreads });
  try {
    let wallMilliseconds = Infinity;
    const until = performance.now() + LEAST_MILLISECONDS;
    for (let frames = 0; frames < LEAST_FRAMES || performance.now() < until; frames++) {
      const start = performance.now();
      draw(vg);
      wallMilliseconds = Math.min(wallMilliseconds, performance.now() - start);
    }
    return { hostThreads, wallMilliseconds };
  } finally {
    vg.close();
  }
}

export function wallTimeSection(schedule: string, results: readonly WallTime[]): Section {
  return {
    heading: 'Wall-clock time on this host (not simulated)',
    table: [
      ['Host threads', 'Frame', 'Speed-up'],
      ...results.map(({ hostThreads, wallMilliseconds }) => [
        String(hostThreads),
        `${fixed(wallMilliseconds)} ms`,
        times(results[0].wallMilliseconds / wallMilliseconds),
      ]),
    ],
    notes: [
      `The quickest of several frames by the fast build and ${schedule}, with the host's own work of making paths.`,
    ],
  };
}
