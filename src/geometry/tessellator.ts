/** Tessellation: a path in, the polygons of its fill or stroke out, all in path units. */
import { Arc } from './arc.js';
import { Box } from './box.js';
import { MAX_POINTS } from './capacity.js';
import { Chords } from './chords.js';
import { Dasher } from './dasher.js';
import { Filler } from './filler.js';
import { LengthLimit } from './length-limit.js';
import { Outline, Verb, VERB_COORDS } from './outline.js';
import type { PathData } from './path-data.js';
import { Polygons } from './polygons.js';
import { Cap, Join, type StrokeStyle } from './stroke-style.js';
import { Stroker } from './stroker.js';
import { Tracer } from './tracer.js';
import { Widener } from './widener.js';

export { TooComplex } from './capacity.js';

/** The finest tolerance for a stroke, as a share of its width: half a million chords to a circle. */
const FINEST_SHARE_OF_WIDTH = 2 ** -37;
/** The sides of a line longer than this many tolerances would be lost in the rounding of its ends. */
const LONGEST_LINE = 2 ** 40;
/** How many entries of a dash pattern a piece may span before it is halved, so that more of it can be hidden. */
const ENTRIES_PER_PIECE = 256;

/** How far a stroke can reach beyond its centre line. */
export function strokeReach({ width, cap, join, miterLimit }: StrokeStyle): number {
  const corner = join === Join.Miter ? miterLimit : join === Join.MiterClip ? Math.hypot(1, miterLimit) : 1;
  return (Math.max(0, width) / 2) * Math.max(cap === Cap.Square ? Math.SQRT2 : 1, corner);
}

/**
 * Owns all the scratch space, so a result lasts until the next call. Polygons stay within `tolerance` of the true
 * shape; given a `view`, they do so only inside it. A path that needs too many points throws `TooComplex`.
 */
export class Tessellator {
  private readonly outline = new Outline();
  private readonly tracer = new Tracer();
  private readonly chords = new Chords();
  private readonly polygons = new Polygons();
  private readonly filler = new Filler(this.chords, this.polygons);
  private readonly widener = new Widener(this.polygons);
  private readonly stroker = new Stroker(this.chords, this.widener);
  private readonly dasher = new Dasher(this.chords, this.widener);
  private readonly lengthLimit = new LengthLimit();
  private readonly widenedView = new Box();
  private readonly arc = new Arc();

  fill(path: PathData | Outline, tolerance: number, view?: Box): Polygons {
    this.prepare(tolerance, 0, view);
    this.tracer.trace(this.outlineOf(path), this.filler);
    return this.polygons;
  }

  /** The result is to be filled by the non-zero rule. */
  stroke(path: PathData | Outline, style: StrokeStyle, tolerance: number, view?: Box): Polygons {
    const { tracer, dasher, widenedView } = this;
    const allowed = Math.max(tolerance, FINEST_SHARE_OF_WIDTH * style.width);
    if (view) widenedView.surround(view, strokeReach(style) + allowed);
    this.prepare(allowed, style.width / 2, view && widenedView);
    if (style.width <= 0) return this.polygons;

    const outline = this.outlineOf(path);
    const stroker = style.dashes.length > 0 ? dasher : this.stroker;
    this.chords.showsFolds = style.cap !== Cap.Round || style.join !== Join.Round;
    this.widener.configure(style, allowed, tracer.view);
    stroker.begin(style);
    if (stroker === dasher) {
      const meanEntry = dasher.period / style.dashes.length;
      tracer.largest = ENTRIES_PER_PIECE * meanEntry;
      tracer.hidesLines = true;
      this.lengthLimit.left = (MAX_POINTS / this.widener.pointsPerCap) * meanEntry;
      tracer.trace(outline, this.lengthLimit);
    } else if (view) {
      const viewSize = widenedView.maxX - widenedView.minX + (widenedView.maxY - widenedView.minY);
      tracer.largest = Math.max(LONGEST_LINE * allowed, viewSize);
    }
    tracer.trace(outline, stroker);
    return this.polygons;
  }

  /** Sets `out` to a box that holds the path: cheap, but not tight. */
  bounds(path: PathData | Outline, out: Box): void {
    const { verbs, verbCount, coords } = this.outlineOf(path);
    const { arc } = this;
    out.clear();
    for (let i = 0, at = 0; i < verbCount; i++) {
      const verb = verbs[i];
      const end = at + VERB_COORDS[verb];
      if (verb === Verb.Arc) {
        if (arc.solve(coords, at - 2)) includePoints(out, arc.points, 0, 2 + 6 * arc.approximate(Infinity));
        at = end - 2;
      }
      includePoints(out, coords, at, end);
      at = end;
    }
  }

  private outlineOf(path: PathData | Outline): Outline {
    return path instanceof Outline ? path : this.outline.read(path);
  }

  private prepare(tolerance: number, radius: number, view: Box | undefined): void {
    this.polygons.clear();
    this.chords.tolerance = tolerance;
    this.chords.radius = radius;
    this.tracer.tolerance = tolerance;
    this.tracer.view = view;
    this.tracer.largest = Infinity;
    this.tracer.hidesLines = false;
  }
}

function includePoints(box: Box, coords: Float64Array, from: number, to: number): void {
  for (let at = from; at < to; at += 2) box.include(coords[at], coords[at + 1]);
}
