/** The ways to animate a scene. No two frames share a view, so no renderer can reuse a frame's pixels. */
import type { Size } from './player.js';
import type { Affine } from './scene.js';

export interface Mode {
  readonly description: string;
  /** How long a path lives: for the whole run, for one sample, or for one draw. */
  readonly pathLife: 'run' | 'sample' | 'draw';
  /** A sample is the mean time of this many frames in a row. */
  readonly framesPerSample: number;
  /** The frames whose pictures are checked. */
  readonly checkedFrames: readonly number[];
  zoom(frame: number): number;
}

const SWEEP_FRAMES = 24;
const wobble = (frame: number): number => 1 + 0.02 * Math.sin(0.23 * frame);

export const MODES = {
  cached: {
    description: 'Paths built beforehand',
    pathLife: 'run',
    framesPerSample: 1,
    checkedFrames: [0],
    zoom: wobble,
  },
  uncached: {
    description: 'Paths created, drawn once and destroyed',
    pathLife: 'draw',
    framesPerSample: 1,
    checkedFrames: [0],
    zoom: wobble,
  },
  zoom: {
    description: 'A zoom from 0.1x to 100x, with new paths for each sweep',
    pathLife: 'sample',
    framesPerSample: SWEEP_FRAMES,
    checkedFrames: [8, 16, SWEEP_FRAMES - 1],
    zoom: (frame) => 0.1 * 1000 ** ((frame % SWEEP_FRAMES) / (SWEEP_FRAMES - 1)),
  },
} as const satisfies Record<string, Mode>;

export type ModeName = keyof typeof MODES;

/** The scene, fitted and centred, then turned a little and zoomed about the centre. */
export function viewOf(scene: Size, target: Size, frame: number, mode: Mode = MODES.cached): Affine {
  const scale = Math.min(target.width / scene.width, target.height / scene.height) * mode.zoom(frame);
  const radians = ((1 + 0.5 * Math.sin(0.37 * frame)) * Math.PI) / 180;
  const cos = scale * Math.cos(radians);
  const sin = scale * Math.sin(radians);
  const x = (target.width - cos * scene.width + sin * scene.height) / 2;
  const y = (target.height - sin * scene.width - cos * scene.height) / 2;
  return [cos, sin, -sin, cos, x, y];
}
