// A scissoring region: the union of some rectangles.
import { covers, enclosing, intersect } from '../rects.js';
import { MAX_SURFACE_SIDE, type Rect } from '../renderer.js';

const EVERY_SURFACE: Rect = { x: 0, y: 0, width: MAX_SURFACE_SIDE, height: MAX_SURFACE_SIDE };

export class Scissor {
  /** None is empty. They may overlap. */
  readonly rects: Rect[] = [];
  readonly bounds: Rect | undefined = undefined;

  /** From the x, y, width and height of each rectangle. */
  constructor(values: readonly number[]) {
    for (let at = 0; at < values.length; at += 4) {
      const given = { x: values[at], y: values[at + 1], width: values[at + 2], height: values[at + 3] };
      const rect = intersect(given, EVERY_SURFACE);
      if (rect === undefined) continue;
      this.rects.push(rect);
      this.bounds = enclosing(this.bounds, rect);
    }
  }

  /** Whether one of the rectangles covers all of `area`. */
  holds(area: Rect): boolean {
    for (const rect of this.rects) if (covers(rect, area)) return true;
    return false;
  }

  /** The parts of `area` that are inside. They may overlap. */
  partsOf(area: Rect): Rect[] {
    return this.rects.flatMap((rect) => intersect(rect, area) ?? []);
  }
}
