// An outline's lines and cubics in, a rectangle around them out.
import { Box } from '../geometry/box.js';
import type { Rect } from './bounds.js';
import type { CurveSink, Geometry } from './geometry.js';

/** Bounds the control points. A move counts only once something is drawn from it. */
export class HullFinder implements CurveSink {
  protected readonly box = new Box();
  protected x = 0;
  protected y = 0;

  measure(geometry: Geometry): Rect | undefined {
    geometry.trace(this);
    const { minX, minY, maxX, maxY } = this.box;
    return minX <= maxX ? { x: minX, y: minY, width: maxX - minX, height: maxY - minY } : undefined;
  }

  moveTo(x: number, y: number): void {
    this.x = x;
    this.y = y;
  }

  lineTo(x: number, y: number): void {
    this.close();
    this.box.include(x, y);
    this.moveTo(x, y);
  }

  cubicTo(x1: number, y1: number, x2: number, y2: number, x: number, y: number): void {
    this.box.include(x1, y1);
    this.box.include(x2, y2);
    this.lineTo(x, y);
  }

  close(): void {
    this.box.include(this.x, this.y);
  }
}

export class BoundsFinder extends HullFinder {
  override cubicTo(x1: number, y1: number, x2: number, y2: number, x: number, y: number): void {
    const { box, x: x0, y: y0 } = this;
    this.lineTo(x, y);
    if (box.holds(x1, y1) && box.holds(x2, y2)) return;
    for (const extreme of extremes(x0, x1, x2, x)) box.include(extreme, y);
    for (const extreme of extremes(y0, y1, y2, y)) box.include(x, extreme);
  }
}

/** The values of one coordinate of a cubic where it turns back. */
function extremes(p0: number, p1: number, p2: number, p3: number): number[] {
  const [a, b, c] = [p3 - p0 + 3 * (p1 - p2), p0 - 2 * p1 + p2, p1 - p0];
  // The roots of a t² + 2 b t + c, in the form that survives a = 0.
  const q = -(b + (b < 0 ? -1 : 1) * Math.sqrt(b * b - a * c));
  return [q / a, c / q].filter((t) => t > 0 && t < 1).map((t) => p0 + t * (3 * c + t * (3 * b + t * a)));
}
