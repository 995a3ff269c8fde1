// Filling: traced pieces in, one contour for each subpath out.
import { offsetBy } from './buffer';
import { piece } from './curves/cubic';
import { chords, SAMPLE_BYTES } from './flatten/chords';
import { addEvenChords } from './flatten/even-chords';
import { straddle, straddlingEnd } from './flatten/straddle';
import { plus, Point, POINT_BYTES } from './points';
import { polygons } from './polygons';

/** Each piece adds its points but for the last, which the next piece starts with. */
@unmanaged
class Filler {
  line(from: Point, _to: Point): void {
    polygons.add(from);
  }

  hidden(): void {
    polygons.add(piece.p0);
  }

  curve(_continues: bool): void {
    polygons.add(piece.p0);
    // Shapes that share a curve run opposite ways along it, so it is always flattened from the same end.
    const backwards = piece.putInOrder();
    // Each way of flattening is dearer than the one before, and suits more curves.
    const tolerance = chords.tolerance;
    if (piece.isWithinOfChord(tolerance) || addEvenChords(tolerance, backwards)) return;
    if (!addStraddlingChords(tolerance, backwards)) addInnerChords(backwards);
  }

  endSubpath(closed: bool, last: Point): void {
    if (!closed) polygons.add(last);
    polygons.closeContour();
  }
}

/** @outOfLine */
function addStraddlingChords(tolerance: f64, backwards: bool): bool {
  const count = straddle(tolerance, 0, false);
  if (count <= 1) return count == 1;
  const step = backwards ? -1 : 1;
  let chord = backwards ? count - 1 : 1;
  let at = polygons.take((count - 1) * POINT_BYTES);
  const end = polygons.end;
  do {
    v128.store(at, straddlingEnd(chord, tolerance));
    chord += step;
  } while ((at += POINT_BYTES) < end);
  return true;
}

/** @outOfLine */
function addInnerChords(backwards: bool): void {
  chords.flatten(false);
  const step = backwards ? -SAMPLE_BYTES : SAMPLE_BYTES;
  const end = backwards ? chords.first : chords.last;
  for (
    let sample = offsetBy(backwards ? chords.last : chords.first, step);
    sample != end;
    sample = offsetBy(sample, step)
  ) {
    polygons.add(plus(piece.p0, sample.offset));
  }
}

/** It has no fields, and so needs no address. */
export const filler = changetype<Filler>(0);
