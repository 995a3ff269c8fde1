// A presented frame, as a session hands it to its server.

import type { RgbaImage } from '../../codec/rgba-image.js';

/** Means over the last half second or so of frames. */
export interface FrameTimes {
  readonly framesPerSecond: number;
  /** The size of a frame's messages. */
  readonly bytes: number;
  /** From the first byte of each of a frame's messages to its last, when it can run. */
  readonly transferMs: number;
  /** Running the calls, and waiting for the last pixel. */
  readonly renderMs: number;
}

export interface Frame extends RgbaImage {
  /** Counts from 1 on each connection. */
  readonly number: number;
  readonly times: FrameTimes;
  /** How many of the surface's pixels, across and down, make one of these. The default is 1. */
  readonly reduction?: number;
}

const WINDOW_MS = 500;

export class FrameClock {
  times: FrameTimes = { framesPerSecond: 0, bytes: 0, transferMs: 0, renderMs: 0 };
  frameCount = 0;
  /** Sums since the window opened. */
  bytes = 0;
  transferMs = 0;
  renderMs = 0;
  private frames = 0;
  private opened = performance.now();

  endFrame(): void {
    const now = performance.now();
    const frames = ++this.frames;
    this.frameCount++;
    const windowIsFull = now - this.opened >= WINDOW_MS;
    // Until the first window is full, its frames so far are all there is to go by.
    if (windowIsFull || frames === this.frameCount) {
      const { bytes, transferMs, renderMs } = this;
      const framesPerSecond = (1000 * frames) / (now - this.opened);
      this.times = {
        framesPerSecond,
        bytes: bytes / frames,
        transferMs: transferMs / frames,
        renderMs: renderMs / frames,
      };
    }
    if (!windowIsFull) return;
    this.frames = this.bytes = this.transferMs = this.renderMs = 0;
    this.opened = now;
  }
}
