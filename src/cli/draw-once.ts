/** Draws a frame in a context of its own, which is closed afterwards. */
import type { RgbaImage } from '../codec/rgba-image.js';
import { type Context, type ContextOptions, createContext } from '../portable.js';
import type { Frame } from './frame.js';

/** `changes` replace the frame's own options. */
export function drawOnce<Result>(
  frame: Frame,
  changes: Partial<ContextOptions>,
  read: (vg: Context) => Result,
): Result {
  const vg = createContext({ ...frame.contextOptions, ...changes });
  try {
    frame.draw(vg);
    return read(vg);
  } finally {
    vg.close();
  }
}

export function pictureOf(frame: Frame, changes: Partial<ContextOptions> = {}): RgbaImage {
  return drawOnce(frame, changes, (vg) => ({ width: vg.region.width, height: vg.region.height, data: vg.toRgba() }));
}
