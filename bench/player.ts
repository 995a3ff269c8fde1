/** What the benchmark asks of a renderer: to draw one scene, again and again, under changing views. */
import type { Affine } from './scene.js';

export interface Size {
  readonly width: number;
  readonly height: number;
}

export interface Player {
  /** Builds every path afresh, with nothing cached for it. Until then, each draw makes and destroys its own. */
  retainPaths(): void;
  /** Clears, draws and waits for the last pixel. `view` takes the scene to the picture's pixels, with y down. */
  drawFrame(view: Affine): void;
  /** Straight RGBA, top row first. */
  pixels(): Uint8Array;
  close(): void;
}
