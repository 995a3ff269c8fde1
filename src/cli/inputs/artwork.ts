/** Flat-coloured artwork as plain data, with y down: a subset of the scene format in bench/README.md. */
import type { Rgba } from '../colour.js';

export interface Artwork {
  readonly width: number;
  readonly height: number;
  readonly draws: readonly ArtworkDraw[];
}

export interface ArtworkDraw {
  /** A letter a segment, from `MLCZ`. */
  readonly cmds: string;
  readonly coords: number[];
  readonly fill?: { readonly rule: 'nonzero'; readonly paint: FlatPaint };
  readonly stroke?: {
    readonly width: number;
    readonly cap: 'butt' | 'round';
    readonly join: 'miter';
    readonly miter: number;
    readonly paint: FlatPaint;
  };
}

interface FlatPaint {
  readonly color: Rgba;
}
