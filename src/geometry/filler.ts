/** Filling: traced pieces in, one contour for each subpath out. */
import type { Chords } from './chords.js';
import type { Cubic } from './cubic.js';
import type { Polygons } from './polygons.js';
import type { Follower } from './tracer.js';

/** Each piece adds its points but for the last, which the next piece starts with. */
export class Filler implements Follower {
  constructor(
    private readonly chords: Chords,
    private readonly out: Polygons,
  ) {}

  line(piece: Cubic): void {
    this.out.add(piece.x0, piece.y0);
  }

  hidden(piece: Cubic): void {
    this.line(piece);
  }

  /** Shapes that share a curve run opposite ways along it, so it is always flattened from the same end. */
  curve(piece: Cubic): void {
    const { chords, out } = this;
    out.add(piece.x0, piece.y0);
    const backwards = piece.runsBackwards();
    if (backwards) piece.reverse();
    // Most curves of small shapes, such as glyphs, need one chord or two. Those are settled without sampling.
    if (piece.isWithinOfChord(chords.tolerance)) return;
    if (piece.isWithinOfTwoChords(chords.tolerance)) {
      out.add(
        (piece.x0 + piece.x3 + 3 * (piece.x1 + piece.x2)) / 8,
        (piece.y0 + piece.y3 + 3 * (piece.y1 + piece.y2)) / 8,
      );
      return;
    }
    chords.flatten(piece);
    for (let i = 1; i < chords.count; i++) {
      const sample = backwards ? chords.count - i : i;
      out.add(piece.x0 + chords.offsetX(sample), piece.y0 + chords.offsetY(sample));
    }
  }

  endSubpath(closed: boolean, coords: Float64Array, at: number): void {
    if (!closed) this.out.add(coords[at], coords[at + 1]);
    this.out.closeContour();
  }
}
