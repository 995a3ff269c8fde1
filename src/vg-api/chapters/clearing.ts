import { requireArea } from '../arguments.js';
import { Chapter } from '../chapter.js';

/** Carries the rectangle for the length of one call, so that a frame allocates nothing. */
const area = { x: 0, y: 0, width: 0, height: 0 };

/** Section 7.3: fast clearing. */
export class ClearingCalls extends Chapter {
  /** Sets a rectangle of pixels to `VG.CLEAR_COLOR`, without blending. (`x`, `y`) is its lower left corner. */
  clear(x: number, y: number, width: number, height: number): void {
    this.state.renderer.clear(this.state.draw, requireArea(x, y, width, height, area));
  }
}
