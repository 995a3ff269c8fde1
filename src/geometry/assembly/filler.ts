// Filling: traced pieces in, one contour for each subpath out.
import { offsetBy } from './buffer';
import { chords, SAMPLE_BYTES } from './chords';
import { piece } from './cubic';
import { plus, Point } from './points';
import { polygons } from './polygons';

/** Each piece adds its points but for the last, which the next piece starts with. */
@unmanaged
export class Filler {
  line(from: Point, _to: Point): void {
    polygons.add(from);
  }

  hidden(): void {
    polygons.add(piece.p0);
  }

  curve(_continues: bool): void {
    polygons.add(piece.p0);
    // Shapes that share a curve run opposite ways along it, so it is always flattened from the same end.
    const backwards = piece.runsBackwards;
    if (backwards) piece.reverse();
    // Most curves of small shapes, such as glyphs, need one chord or two. Those are settled without sampling.
    if (piece.isWithinOfChord(chords.tolerance)) return;
    if (piece.isWithinOfTwoChords(chords.tolerance)) polygons.add(piece.middle);
    else addChords(backwards);
  }

  endSubpath(closed: bool, last: Point): void {
    if (!closed) polygons.add(last);
    polygons.closeContour();
  }
}

/** @outOfLine */
function addChords(backwards: bool): void {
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

export const filler = changetype<Filler>(0);
