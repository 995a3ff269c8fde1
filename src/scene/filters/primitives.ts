// The nodes of a filter graph: SVG's filter primitives, as plain values that name their inputs directly.
// Lengths are in the filtered node's coordinates, in which y runs down.
import type { Point } from '../affine.js';
import type { Rect } from '../bounds.js';
import type { BlendMode } from '../drawing/blend-modes.js';
import type { SceneNode } from '../nodes/node.js';
import type { Colour } from '../paint.js';

/** Another primitive's result, the node as it is drawn without the filter, or the same in black. */
export type FilterInput = Primitive | 'source' | 'sourceAlpha';

export type ColourSpace = 'sRGB' | 'linearRGB';
export type Channel = 'R' | 'G' | 'B' | 'A';
/** What lies beyond the filter's region: transparency, its nearest pixel, or its opposite side. */
export type EdgeMode = 'none' | 'duplicate' | 'wrap';
/** Takes a straight channel within 0..1 to its new value. */
export type Transfer = (value: number) => number;

export interface Point3 extends Point {
  /** Towards the viewer. */
  readonly z: number;
}

/** Angles are in degrees. */
export type Light =
  | { readonly kind: 'distant'; readonly azimuth: number; readonly elevation: number }
  | { readonly kind: 'point'; readonly position: Point3 }
  | {
      readonly kind: 'spot';
      readonly position: Point3;
      readonly pointsAt: Point3;
      /** The exponent that narrows the beam. The default is 1. */
      readonly focus?: number;
      /** From the beam's axis to its edge. */
      readonly coneAngle?: number;
    };

interface WithInput {
  /** The default is the source. */
  readonly input?: FilterInput;
}

interface WithGrid extends WithInput {
  /** The distance between the samples that it works on. The default is a pixel. */
  readonly spacing?: Point;
}

interface WithBackdrop extends WithInput {
  readonly backdrop: FilterInput;
}

interface Settings {
  flood: { readonly colour: Colour };
  /** Another node, drawn in the filtered node's coordinates. */
  node: { readonly node: SceneNode };
  /** What has been drawn behind the node, within the nearest isolated group. */
  backdrop: object;
  turbulence: {
    readonly frequency: Point;
    readonly octaves: number;
    readonly seed?: number;
    readonly fractal?: boolean;
    /** Makes the noise tile over this rectangle. */
    readonly stitch?: Rect;
  };
  /** It moves by whole pixels, so it stays sharp. */
  offset: WithInput & { readonly by: Point };
  /** Repeats one rectangle of its input. */
  tile: WithInput & { readonly tile: Rect };
  blur: WithInput & { readonly deviation: Point; readonly edges?: EdgeMode };
  morphology: WithInput & { readonly operator: 'erode' | 'dilate'; readonly radius: Point };
  /** The kernel is in rows from the top, and `target` is the entry that lies over the pixel being made. */
  convolve: WithGrid & {
    readonly kernel: readonly number[];
    readonly columns: number;
    readonly target: Point;
    readonly bias?: number;
    readonly edges?: EdgeMode;
    readonly preserveAlpha?: boolean;
  };
  /** Four rows of five, on straight colours. */
  colourMatrix: WithInput & { readonly matrix: readonly number[] };
  transfer: WithInput & Readonly<Partial<Record<Channel, Transfer>>>;
  /** The input's alpha is the height of a surface. With a `specularExponent` it is shiny; without, matt. */
  lighting: WithGrid & {
    readonly light: Light;
    readonly colour: Colour;
    readonly surfaceScale: number;
    readonly constant: number;
    readonly specularExponent?: number;
  };
  displace: WithInput & { readonly map: FilterInput; readonly scale: Point; readonly x: Channel; readonly y: Channel };
  /** From back to front. */
  merge: { readonly inputs: readonly FilterInput[] };
  blend: WithBackdrop & { readonly mode: BlendMode };
  composite: WithBackdrop & { readonly operator: 'in' | 'out' | 'atop' | 'xor' };
  /** `k[0] * input * backdrop + k[1] * input + k[2] * backdrop + k[3]`, on premultiplied colours. */
  arithmetic: WithBackdrop & { readonly k: readonly [number, number, number, number] };
}

export type PrimitiveKind = keyof Settings;

export type Primitive<Kind extends PrimitiveKind = PrimitiveKind> = {
  [Each in Kind]: Settings[Each] & {
    readonly kind: Each;
    /** The result is transparent outside it. */
    readonly region?: Rect;
    /** What colours are mixed in. The default is sRGB. */
    readonly space?: ColourSpace;
  };
}[Kind];

/** `input` comes first. */
export function inputsOf(primitive: Primitive): readonly FilterInput[] {
  switch (primitive.kind) {
    case 'flood':
    case 'node':
    case 'backdrop':
    case 'turbulence':
      return [];
    case 'merge':
      return primitive.inputs;
    case 'displace':
      return [primitive.input ?? 'source', primitive.map];
    default:
      return [primitive.input ?? 'source', ...('backdrop' in primitive ? [primitive.backdrop] : [])];
  }
}
