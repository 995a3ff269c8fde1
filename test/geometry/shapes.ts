/** Paths from text, and plain oracles to hold tessellation against. */
import { Matrix } from '../../src/geometry/matrix.js';
import { COORDS_PER_SEGMENT, type PathData } from '../../src/geometry/path-data.js';
import type { Polygons } from '../../src/geometry/polygons.js';
import { Datatype } from '../../src/geometry/shared/segments.js';
import { StoredPath } from '../../src/geometry/stored-path.js';
import { StrokeStyle } from '../../src/geometry/stroke-style.js';
import { Heap } from '../../src/gpgpu-sim/heap.js';
import { processMemory } from '../../src/gpgpu-sim/memory.js';

export type Point = [number, number];

/** In OpenVG's order. A, B, D and E are the small anticlockwise, small clockwise and two large arcs. */
const LETTERS = 'ZMLHVQCTSABDE';

/** Reads words such as `M 0 0 l 5 0 Z`, where lower case is relative. */
export function path(text: string): PathData {
  const words = text.trim().split(/\s+/);
  const isCommand = (word: string) => /^[a-z]$/i.test(word);
  const segments = words.filter(isCommand).map((word) => 2 * LETTERS.indexOf(word.toUpperCase()) + Number(word >= 'a'));
  const coords = words.filter((word) => !isCommand(word)).map(Number);
  return { segments, coords };
}

const memory = processMemory();
const heap = new Heap('System memory', memory, memory.system);

/** A path of doubles in system memory. */
export function stored({ segments, coords }: PathData = { segments: [], coords: [] }, scale = 1, bias = 0): StoredPath {
  const result = Object.assign(new StoredPath(heap), { datatype: Datatype.Double, scale, bias });
  result.reserveSegments(segments.length);
  result.reserveCoords(coords.length);
  memory.u8.set(segments, result.segments);
  memory.f64.set(coords, result.coords / 8);
  return Object.assign(result, { segmentCount: segments.length, coordCount: coords.length });
}

/** What a path in system memory holds, before its scale and bias. */
export function contentsOf({ segments, segmentCount, coords, coordCount, coordBytes }: StoredPath) {
  const first = coords / coordBytes;
  return {
    segments: [...memory.u8.subarray(segments, segments + segmentCount)],
    coords: [...(coordBytes === 8 ? memory.f64 : memory.f32).subarray(first, first + coordCount)],
  };
}

export const words = (points: Point[]) => points.flat().join(' ');

export const cubicPath = (points: Point[]) => path(`M ${words(points.slice(0, 1))} C ${words(points.slice(1))}`);

export const style = (fields: Partial<StrokeStyle>) => Object.assign(new StrokeStyle(), fields);

/** Without the repeats of their first points. */
export function contours({ coords }: Polygons): Point[][] {
  const found: Point[][] = [[]];
  for (let at = 0; at < coords.length; at += 2) {
    if (Number.isNaN(coords[at])) found.push([]);
    else found.at(-1)!.push([coords[at], coords[at + 1]]);
  }
  return found.slice(0, -1).map((contour) => contour.slice(0, -1));
}

export function winding(shape: Point[][], [x, y]: Point): number {
  let sum = 0;
  for (const contour of shape) {
    contour.forEach(([x0, y0], i) => {
      const [x1, y1] = contour[(i + 1) % contour.length];
      if (y0 <= y !== y1 <= y && x0 + ((y - y0) / (y1 - y0)) * (x1 - x0) > x) sum += y1 > y0 ? 1 : -1;
    });
  }
  return sum;
}

export function distanceToLine(line: Point[], [x, y]: Point): number {
  let least = Infinity;
  for (let i = 1; i < line.length; i++) {
    const dx = line[i][0] - line[i - 1][0],
      dy = line[i][1] - line[i - 1][1];
    const u = x - line[i - 1][0],
      v = y - line[i - 1][1];
    const t = Math.max(0, Math.min(1, (u * dx + v * dy) / (dx * dx + dy * dy || 1)));
    least = Math.min(least, (u - t * dx) ** 2 + (v - t * dy) ** 2);
  }
  return Math.sqrt(least);
}

export function sampleCubic([a, b, c, d]: Point[], steps: number): Point[] {
  return Array.from({ length: steps + 1 }, (_, i): Point => {
    const t = i / steps,
      u = 1 - t;
    const at = (k: number) => u ** 3 * a[k] + 3 * u * u * t * b[k] + 3 * u * t * t * c[k] + t ** 3 * d[k];
    return [at(0), at(1)];
  });
}

/** A seeded source of numbers and points. */
export class Dice {
  constructor(private state: number) {}

  between(low: number, high: number): number {
    this.state = (Math.imul(this.state, 1664525) + 1013904223) >>> 0;
    return low + ((high - low) * this.state) / 2 ** 32;
  }

  points(count: number, low: number, high: number): Point[] {
    return Array.from({ length: count }, (): Point => [this.between(low, high), this.between(low, high)]);
  }

  /** Often on a coarse grid, which makes cusps, repeated points and straight runs common. */
  awkwardPoints(count: number, size: number): Point[] {
    if (this.between(0, 1) < 0.5) return this.points(count, 0, size);
    return this.points(count, 0, 3).map(([x, y]) => [(Math.floor(x) * size) / 2, (Math.floor(y) * size) / 2]);
  }
}

/** One subpath with every type of segment that draws, each absolute or relative by chance. */
export function randomPath(dice: Dice): string {
  const segments = [...'MLHVQCTSABDE'].map((letter) => {
    const numbers = Array.from({ length: COORDS_PER_SEGMENT[LETTERS.indexOf(letter)] }, () => dice.between(-40, 40));
    return `${dice.between(0, 1) < 0.5 ? letter : letter.toLowerCase()} ${numbers.join(' ')}`;
  });
  return segments.join(' ');
}

/** Half of them are mirror images. */
export function randomMatrix(dice: Dice): Matrix {
  const matrix = new Matrix();
  matrix.loadAffine(Array.from({ length: 9 }, () => dice.between(-2, 2)));
  return matrix;
}
