/** Benchmark scenes: a scene file in (its format is in README.md), a form that both players can draw quickly out. */
import { basename } from 'node:path';
import { gunzipSync } from 'node:zlib';
import type { Rgba } from '../src/cli/colour.js';
import { readInput } from '../src/cli/files.js';
import { TIGER } from '../src/cli/inputs/generated/tiger.js';

/** x' = ax + cy + e, y' = bx + dy + f. */
export type Affine = readonly [a: number, b: number, c: number, d: number, e: number, f: number];

export const COORDS_PER_COMMAND = { M: 2, L: 2, Q: 4, C: 6, Z: 0 } as const;
export type PathCommand = keyof typeof COORDS_PER_COMMAND;

export interface Outline {
  readonly cmds: string;
  readonly coords: readonly number[];
}

export type Stop = [offset: number, ...colour: Rgba];

export type Gradient = { readonly stops: Stop[]; readonly spread?: 'pad' | 'repeat' | 'reflect' } & (
  | { readonly linear: [x0: number, y0: number, x1: number, y1: number] }
  | { readonly radial: [cx: number, cy: number, fx: number, fy: number, r: number] }
);

export type Paint = { readonly color: Rgba } | Gradient;
export type FillRule = 'nonzero' | 'evenodd';

export interface Pen {
  readonly width: number;
  readonly cap: 'butt' | 'round' | 'square';
  readonly join: 'miter' | 'round' | 'bevel';
  readonly miter: number;
  readonly dash?: number[];
  readonly dashPhase?: number;
}

export interface SceneFile {
  readonly name?: string;
  readonly width: number;
  readonly height: number;
  readonly background: Rgba;
  readonly paths?: readonly Outline[];
  readonly draws: readonly ((Outline | { readonly path: number }) & {
    readonly matrix?: Affine;
    readonly fill?: { readonly rule: FillRule; readonly paint: Paint };
    readonly stroke?: Pen & { readonly paint: Paint };
  })[];
}

/** Of a draw that has no fill, or no stroke. */
export const NO_PAINT = -1;

/** `outline` and the paints index the scene's lists. Equal pens are one object, so a change is cheap to spot. */
export interface Draw {
  readonly outline: number;
  /** Where its six numbers start in the scene's `matrices`. */
  readonly matrix: number;
  readonly fillPaint: number;
  readonly fillRule: FillRule;
  readonly strokePaint: number;
  /** There is one whenever there is a stroke. */
  readonly pen: Pen | undefined;
}

export interface Scene {
  readonly name: string;
  readonly width: number;
  readonly height: number;
  readonly background: Rgba;
  readonly outlines: readonly Outline[];
  readonly matrices: readonly number[];
  readonly paints: readonly Paint[];
  readonly draws: readonly Draw[];
}

export function bundledTiger(): Scene {
  return sceneFrom({ ...TIGER, background: [1, 1, 1, 1] }, 'tiger');
}

export function loadScene(file: string): Scene {
  return readInput(file, (bytes) => {
    const json = new TextDecoder().decode(file.endsWith('.gz') ? gunzipSync(bytes) : bytes);
    return sceneFrom(JSON.parse(json) as SceneFile, basename(file).replace(/\..*/, ''));
  });
}

export function sceneFrom(file: SceneFile, defaultName: string): Scene {
  const { name = defaultName, width, height, background } = file;
  if (!(width > 0 && height > 0 && Array.isArray(background) && Array.isArray(file.draws))) {
    throw new Error('a scene needs a width, a height, a background and draws');
  }
  const outlines = [...(file.paths ?? [])];
  const matrices = [1, 0, 0, 1, 0, 0];
  const paints = new DistinctValues<Paint>();
  const pens = new DistinctValues<Pen>();
  const draws = file.draws.map((draw: SceneFile['draws'][number], index): Draw => {
    const { matrix, fill, stroke } = draw;
    if ('path' in draw && !file.paths?.[draw.path]) throw new Error(`draw ${index} names a path that is not there`);
    return {
      outline: 'path' in draw ? draw.path : outlines.push(draw) - 1,
      matrix: matrix ? matrices.push(...matrix) - matrix.length : 0,
      fillPaint: fill ? paints.indexOf(fill.paint) : NO_PAINT,
      fillRule: fill?.rule === 'evenodd' ? 'evenodd' : 'nonzero',
      strokePaint: stroke ? paints.indexOf(stroke.paint) : NO_PAINT,
      pen: stroke && pens.values[pens.indexOf(penOf(stroke))],
    };
  });
  return { name, width, height, background, outlines, matrices, paints: paints.values, draws };
}

function penOf({ width, cap, join, miter, dash, dashPhase }: Pen): Pen {
  // A canvas repeats a list of odd length, where OpenVG would drop its last entry.
  return { width, cap, join, miter, dash: dash && dash.length % 2 === 1 ? [...dash, ...dash] : dash, dashPhase };
}

class DistinctValues<T> {
  readonly values: T[] = [];
  private readonly indices = new Map<string, number>();

  /** Adds the value if no equal one is there yet. */
  indexOf(value: T): number {
    const key = JSON.stringify(value);
    const index = this.indices.get(key) ?? this.values.push(value) - 1;
    this.indices.set(key, index);
    return index;
  }
}
