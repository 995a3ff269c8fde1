/** A scene's paints as canvas styles. A canvas can only pad a gradient, so one that repeats is written out in full. */
import type { SKRSContext2D } from '@napi-rs/canvas';
import type { Rgba } from '../src/cli/colour.js';
import type { Gradient, Scene, Stop } from './scene.js';

export type Style = SKRSContext2D['fillStyle'];

/** Whole periods of a gradient, from `first` up to `end`. The gradient as given is period 0. */
interface Periods {
  readonly first: number;
  readonly end: number;
}

export function cssColour([red, green, blue, alpha]: Rgba): string {
  return `rgba(${[red, green, blue].map((channel) => Math.round(channel * 255)).join()},${alpha})`;
}

export function skiaStyles(context: SKRSContext2D, scene: Scene): Style[] {
  return scene.paints.map((paint, index) => {
    if ('color' in paint) return cssColour(paint.color);
    const padded = (paint.spread ?? 'pad') === 'pad';
    const periods = padded ? { first: 0, end: 1 } : periodsInUse(paint, scene, index);
    const style = createGradient(context, paint, periods);
    for (const [offset, ...colour] of padded ? paint.stops : repeatedStops(paint, periods)) {
      style.addColorStop(offset, cssColour(colour));
    }
    return style;
  });
}

function createGradient(context: SKRSContext2D, gradient: Gradient, { first, end }: Periods): CanvasGradient {
  if ('linear' in gradient) {
    const [x0, y0, x1, y1] = gradient.linear;
    const at = (t: number): [number, number] => [x0 + t * (x1 - x0), y0 + t * (y1 - y0)];
    return context.createLinearGradient(...at(first), ...at(end));
  }
  const [cx, cy, fx, fy, radius] = gradient.radial;
  return context.createRadialGradient(fx, fy, 0, fx + end * (cx - fx), fy + end * (cy - fy), end * radius);
}

function repeatedStops({ stops, spread }: Gradient, { first, end }: Periods): Stop[] {
  const [, ...firstColour] = stops[0];
  const [, ...lastColour] = stops[stops.length - 1];
  const forwards: Stop[] = [[0, ...firstColour], ...stops, [1, ...lastColour]];
  const backwards = forwards.map(([offset, ...colour]): Stop => [1 - offset, ...colour]).reverse();
  const count = end - first;
  return Array.from({ length: count }, (_, index) => {
    const period = spread === 'reflect' && (first + index) % 2 !== 0 ? backwards : forwards;
    return period.map(([offset, ...colour]): Stop => [(index + offset) / count, ...colour]);
  }).flat();
}

/** Enough periods to cover the control points of every path that uses the paint, and the reach of its pen. */
function periodsInUse(gradient: Gradient, scene: Scene, paint: number): Periods {
  let first = 0;
  let end = 1;
  for (const { outline, fillPaint, strokePaint, pen } of scene.draws) {
    if (fillPaint !== paint && strokePaint !== paint) continue;
    const reach = pen && strokePaint === paint ? (pen.width * Math.max(pen.miter, 2)) / 2 : 0;
    const { coords } = scene.outlines[outline];
    for (let i = 0; i < coords.length; i += 2) {
      const [least, most] = offsetsNear(gradient, coords[i], coords[i + 1], reach);
      first = Math.min(first, Math.floor(least));
      end = Math.max(end, Math.ceil(most));
    }
  }
  return { first, end };
}

/** Bounds on the gradient's offset within `reach` of a point. */
function offsetsNear(gradient: Gradient, x: number, y: number, reach: number): [least: number, most: number] {
  if ('linear' in gradient) {
    const [x0, y0, x1, y1] = gradient.linear;
    const length = Math.hypot(x1 - x0, y1 - y0);
    const along = ((x - x0) * (x1 - x0) + (y - y0) * (y1 - y0)) / length;
    return [(along - reach) / length, (along + reach) / length];
  }
  const [cx, cy, fx, fy, radius] = gradient.radial;
  const shortestPeriod = radius - Math.hypot(fx - cx, fy - cy);
  return [0, (Math.hypot(x - fx, y - fy) + reach) / shortestPeriod];
}
