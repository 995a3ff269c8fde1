// Solid strokes: traced pieces in, a spine for each subpath out to the widener (specification 8.7.4).
import { piece } from '../curves/cubic';
import { endPen, Pen, startPen } from '../curves/pen';
import { chords, Sample } from '../flatten/chords';
import { straddle, straddlingEnd, straddlingTangent } from '../flatten/straddle';
import { dot, minus, normalised, Point } from '../points';
import { Link, spine } from './spine';
import { style } from './style';
import { widener } from './widener';

/** The two ends of the line or chord in hand. */
export const from = changetype<Pen>(memory.data(offsetof<Pen>(), 16));
export const to = changetype<Pen>(memory.data(offsetof<Pen>(), 16));

export interface ChordFollower {
  /** Goes from `from` to `to`, along the chord that ends at a sample. */
  followChord(chord: Sample): void;
}

@unmanaged
class Stroker {
  line(start: Point, end: Point): void {
    const step = minus(end, start);
    const tangent = normalised(step);
    spine.add(start, tangent, end, tangent, Link.Straight);
  }

  /** @outOfLine */
  curve(continues: bool): void {
    enterCurve(continues);
    const count = chords.isDwarfed(piece.size) ? 0 : straddle(chords.tolerance, chords.radius, true);
    if (count == 0) {
      followChords(stroker);
      return;
    }
    let at = startPen.at,
      tangent = startPen.tangent;
    for (let chord = 1; chord < count; chord++) {
      spine.add(
        at,
        tangent,
        (at = straddlingEnd(chord, chords.tolerance)),
        (tangent = straddlingTangent(chord)),
        Link.Sweep,
      );
    }
    spine.add(at, tangent, endPen.at, endPen.tangent, Link.Sweep);
  }

  followChord(chord: Sample): void {
    addAlongChord(from, to, chord);
  }

  /** One link will do. It keeps the true tangents, so that the pieces next to it end as they would have. */
  hidden(): void {
    piece.placeAtStart(from);
    piece.placeAtEnd(to);
    spine.addBetween(from, to, Link.Sweep);
  }

  /** @outOfLine */
  endSubpath(closed: bool, last: Point): void {
    if (spine.isEmpty) addDot(last);
    else widener.widen(closed);
  }
}

/** It has no fields, and so needs no address. */
export const stroker = changetype<Stroker>(0);

/** The cosine of a turn too slight to need an arc. */
function slightCos(): f64 {
  return max(0, 1 - chords.tolerance / style.width);
}

/** Finds the pens at the ends of the piece in hand, and takes `to` to its start. */
export function enterCurve(continues: bool): void {
  piece.placeAtStart(startPen);
  piece.placeAtEnd(endPen);
  // A segment that was halved right on a cusp turns the pen there, whatever the join.
  if (continues && !spine.isEmpty && dot(spine.last.arriving, startPen.tangent) < slightCos()) {
    to.set(startPen.at, spine.last.arriving);
    spine.addBetween(to, startPen, Link.Pivot);
  }
  to.copy(startPen);
}

/** @outOfLine */
function flattenStroke(): void {
  chords.flatten(true);
}

/** Takes the pen along the curve that has been entered, by chords that end on it. */
export function followChords<F extends ChordFollower>(follower: F): void {
  flattenStroke();
  let chord = chords.first;
  do {
    chord = chord.next;
    from.copy(to);
    chords.place(chord, to);
    follower.followChord(chord);
  } while (chord != chords.last);
}

/** Adds all or part of a chord to the spine. */
export function addAlongChord(start: Pen, end: Pen, chord: Sample): void {
  if (chord.isKink) spine.addKink(start, end, slightCos(), chord.previous != chords.first && chord != chords.last);
  else spine.add(start.at, start.tangent, end.at, end.tangent, Link.Sweep);
}

/** A subpath that is a single point has only its caps, which face along the x axis. */
export function addDot(at: Point): void {
  if (!style.drawsDots) return;
  from.set(at, f64x2(1, 0));
  spine.addBetween(from, from, Link.Straight);
  widener.widen(false);
}
