/** Normalisation: OpenVG's thirteen segment types in, six absolute verbs out (specification 8.5). */
import { grown } from './capacity.js';
import type { PathData } from './path-data.js';

/** A verb's coordinates finish with its end point, so its start point is the two numbers before them. */
export const Verb = {
  /** x y */
  Move: 0,
  /** x y */
  Line: 1,
  /** x1 y1 x y */
  Quad: 2,
  /** x1 y1 x2 y2 x y */
  Cubic: 3,
  /** rh rv degrees large anticlockwise x y. The radii are not negative, and the flags are 0 or 1. */
  Arc: 4,
  /** x y: the start of the subpath. */
  Close: 5,
} as const;
export type Verb = (typeof Verb)[keyof typeof Verb];

/** How many coordinates each verb has. */
export const VERB_COORDS: readonly number[] = [2, 2, 4, 6, 7, 2];

/** The source of a move that the path only implies: at its start, or after a close. */
export const IMPLIED = 0xffffffff;

/** A segment command, without its lowest bit. */
export const Segment = {
  Close: 0,
  Move: 1,
  Line: 2,
  HorizontalLine: 3,
  VerticalLine: 4,
  Quad: 5,
  Cubic: 6,
  SmoothQuad: 7,
  SmoothCubic: 8,
  SmallAnticlockwiseArc: 9,
  SmallClockwiseArc: 10,
  LargeAnticlockwiseArc: 11,
  LargeClockwiseArc: 12,
} as const;

export function arcSegment(large: boolean, anticlockwise: boolean): number {
  return (large ? Segment.LargeAnticlockwiseArc : Segment.SmallAnticlockwiseArc) + (anticlockwise ? 0 : 1);
}

const SEGMENT_VERBS: readonly Verb[] = [
  ...[Verb.Close, Verb.Move, Verb.Line, Verb.Line, Verb.Line],
  ...[Verb.Quad, Verb.Cubic, Verb.Quad, Verb.Cubic],
  ...[Verb.Arc, Verb.Arc, Verb.Arc, Verb.Arc],
];

/** A path with one verb for each of its segments, and a move at the start of every subpath. */
export class Outline {
  verbs: Uint8Array = new Uint8Array(64);
  /** For each verb, the index of the segment that it came from, or `IMPLIED`. */
  sources: Uint32Array = new Uint32Array(64);
  verbCount = 0;
  coords: Float64Array = new Float64Array(512);
  coordCount = 0;

  read(path: PathData): this {
    this.reserve(path);
    const { segments, segmentCount, coords: input, scale, bias } = path;
    const { verbs, sources, coords } = this;
    // The specification's s, o and p: the subpath's start, the last point, and the last inner control point.
    let sx = 0,
      sy = 0,
      ox = 0,
      oy = 0,
      px = 0,
      py = 0;
    let from = 0,
      to = 0,
      count = 0;
    let inSubpath = false;

    for (let i = 0; i < segmentCount; i++) {
      const command = segments[i];
      const segment = command >> 1;
      const verb = SEGMENT_VERBS[segment];
      const baseX = command & 1 ? ox : 0;
      const baseY = command & 1 ? oy : 0;
      if (!inSubpath && verb !== Verb.Move) {
        sources[count] = IMPLIED;
        verbs[count++] = Verb.Move;
        coords[to++] = ox;
        coords[to++] = oy;
      }
      inSubpath = verb !== Verb.Close;
      sources[count] = i;
      verbs[count++] = verb;

      const end = to + VERB_COORDS[verb];
      if (segment === Segment.Close) {
        coords[to++] = sx;
        coords[to++] = sy;
      } else if (segment === Segment.HorizontalLine) {
        coords[to++] = input[from++] * scale + bias + baseX;
        coords[to++] = oy;
      } else if (segment === Segment.VerticalLine) {
        coords[to++] = ox;
        coords[to++] = input[from++] * scale + bias + baseY;
      } else if (segment === Segment.SmoothQuad || segment === Segment.SmoothCubic) {
        coords[to++] = 2 * ox - px;
        coords[to++] = 2 * oy - py;
      } else if (verb === Verb.Arc) {
        coords[to++] = Math.abs(input[from++] * scale + bias);
        coords[to++] = Math.abs(input[from++] * scale + bias);
        coords[to++] = input[from++] * scale + bias;
        coords[to++] = segment >= Segment.LargeAnticlockwiseArc ? 1 : 0;
        coords[to++] = segment & 1;
      }
      while (to < end) {
        coords[to++] = input[from++] * scale + bias + baseX;
        coords[to++] = input[from++] * scale + bias + baseY;
      }

      ox = coords[end - 2];
      oy = coords[end - 1];
      const control = verb === Verb.Quad || verb === Verb.Cubic ? end - 4 : end - 2;
      px = coords[control];
      py = coords[control + 1];
      if (verb === Verb.Move) {
        sx = ox;
        sy = oy;
      }
    }
    this.verbCount = count;
    this.coordCount = to;
    return this;
  }

  /** A segment gains at most an implied move and two coordinates of its own. */
  private reserve({ segmentCount, coordCount }: PathData): void {
    if (this.verbs.length < 2 * segmentCount) {
      this.verbs = grown(this.verbs, 2 * segmentCount);
      this.sources = grown(this.sources, 2 * segmentCount);
    }
    const mostCoords = coordCount + 4 * segmentCount;
    if (this.coords.length < mostCoords) this.coords = grown(this.coords, mostCoords);
  }
}
