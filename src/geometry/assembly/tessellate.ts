// Tessellation: the outline in, the polygons of its fill or stroke out, all in path units. With `hides`, they are
// within the tolerance only inside the view.
import { Cap, Join } from '../shared/stroke-ends';
import { view } from './box';
import { filler } from './filler';
import { chords } from './flatten/chords';
import { hull } from './paths/outline';
import { lower, minus, taxicab, upper } from './points';
import { polygons } from './polygons';
import { dasher } from './stroke/dasher';
import { lengthLimit } from './stroke/length-limit';
import { nib } from './stroke/nib';
import { spine } from './stroke/spine';
import { stroker } from './stroke/stroker';
import { style } from './stroke/style';
import { trace, tracing } from './tracer';

/** The finest tolerance, as a share of the radius of a pen that is flattened for: fifty thousand chords to a circle. */
const FINEST_FOR_PEN = 2e-9;
/** And as a share of any pen's radius, since finer detail would be lost in the rounding of its tips. */
const FINEST_FOR_TIPS = 1e-11;
/** The sides of a line longer than this many tolerances would be lost in the rounding of its ends. */
const LONGEST_LINE = 1e12;
/** How many entries of a dash pattern a piece may span before it is halved, so that more of it can be hidden. */
const ENTRIES_PER_PIECE: f64 = 256;
/** The caps of one stroke's dashes may take about this many points: a million dashes, if they are flat. */
const MOST_CAP_POINTS: f64 = 4e6;

export function fill(tolerance: f64, hides: bool): void {
  prepare(tolerance, hides);
  trace(filler);
}

/** The result is to be filled by the non-zero rule. */
export function stroke(tolerance: f64, hides: bool): void {
  // A pen whose tips are always far out of view need only be as precise as the shortest such pen.
  const radius = style.width / 2;
  const span = taxicab(minus(upper(view.max, hull.max), lower(view.min, hull.min)));
  const finest = max(tolerance, FINEST_FOR_TIPS * radius);
  const seenRadius = hides ? min(radius, 2 * (span + finest)) : radius;
  const allowed = max(finest, FINEST_FOR_PEN * seenRadius);
  prepare(allowed, hides);
  if (radius <= 0) return;
  style.coarsenDashes(tolerance);
  // A hidden piece of a solid stroke keeps its joins and caps, however far they reach.
  if (hides) view.addMargin((style.dashCount == 0 ? radius : style.reach) + allowed);
  chords.radius = seenRadius;
  chords.showsFolds = style.cap != Cap.Round || style.join != Join.Round;
  nib.configure(allowed, hides);
  if (seenRadius < radius) nib.coarsenArcs();
  // A refused path may have left some of itself behind.
  spine.clear();
  if (style.dashCount == 0) {
    if (hides) tracing.largest = max(LONGEST_LINE * allowed, taxicab(minus(view.max, view.min)));
    trace(stroker);
  } else {
    dash();
  }
}

function dash(): void {
  dasher.begin();
  const meanEntry = style.period / style.dashCount;
  tracing.largest = ENTRIES_PER_PIECE * meanEntry;
  tracing.hidesLines = true;
  lengthLimit.left = (MOST_CAP_POINTS / nib.pointsPerCap) * meanEntry;
  trace(lengthLimit);
  trace(dasher);
}

function prepare(tolerance: f64, hides: bool): void {
  polygons.empty();
  chords.tolerance = tracing.tolerance = tolerance;
  tracing.hides = hides;
  tracing.largest = Infinity;
  tracing.hidesLines = false;
}
