/** Solid strokes: traced pieces in, a spine for each subpath out to the widener (specification 8.7.4). */
import type { Chords } from './chords.js';
import type { Cubic } from './cubic.js';
import { Pen } from './pen.js';
import { Link, Spine } from './spine.js';
import type { StrokeStyle } from './stroke-style.js';
import type { Follower } from './tracer.js';
import type { Widener } from './widener.js';

export class Stroker implements Follower {
  protected spine = new Spine();
  /** The two ends of the line or chord in hand. */
  protected readonly from = new Pen();
  protected readonly to = new Pen();
  /** The cosine of a turn too slight to need an arc. */
  private slightCos = 0;

  constructor(
    protected readonly chords: Chords,
    protected readonly widener: Widener,
  ) {}

  /** Readies for a path, forgetting whatever a refused one left behind. */
  begin(style: StrokeStyle): void {
    this.spine.count = 0;
    this.slightCos = Math.max(0, 1 - this.chords.tolerance / style.width);
  }

  line(piece: Cubic): void {
    const { from, to } = this;
    from.moveTo(piece.x0, piece.y0);
    from.aim(piece.x3 - piece.x0, piece.y3 - piece.y0);
    to.copy(from);
    to.moveTo(piece.x3, piece.y3);
    this.follow(piece, 0);
  }

  curve(piece: Cubic, continues: boolean): void {
    const { chords, from, to } = this;
    chords.flatten(piece);
    from.copy(to);
    chords.place(0, to);
    // A segment that was halved right on a cusp turns the pen there, whatever the join.
    if (continues && this.spine.count > 0 && from.tx * to.tx + from.ty * to.ty < this.slightCos)
      this.spine.add(from, to, Link.Pivot);
    for (let chord = 1; chord <= chords.count; chord++) {
      from.copy(to);
      chords.place(chord, to);
      this.follow(piece, chord);
    }
  }

  /** One link will do. It keeps the true tangents, so that the pieces next to it end as they would have. */
  hidden(piece: Cubic): void {
    piece.placeAtStart(this.from);
    piece.placeAtEnd(this.to);
    this.spine.add(this.from, this.to, Link.Sweep);
  }

  endSubpath(closed: boolean, coords: Float64Array, at: number): void {
    if (this.spine.count === 0) this.dot(coords, at);
    else this.widener.widen(this.spine, closed);
  }

  /** Goes from `from` to `to`, along a chord of the piece; or along all of a line, as chord 0. */
  protected follow(_piece: Cubic, chord: number): void {
    this.link(this.from, this.to, chord);
  }

  protected link(from: Pen, to: Pen, chord: number): void {
    const { chords, spine } = this;
    if (chord > 0 && chords.isKink(chord)) spine.addKink(from, to, this.slightCos, chord > 1 && chord < chords.count);
    else spine.add(from, to, chord === 0 ? Link.Straight : Link.Sweep);
  }

  /** A subpath that is a single point has only its caps, which face along the x axis. */
  protected dot(coords: Float64Array, at: number): void {
    const { from } = this;
    if (!this.widener.drawsDots) return;
    from.moveTo(coords[at], coords[at + 1]);
    from.aim(1, 0);
    this.spine.add(from, from, Link.Straight);
    this.widener.widen(this.spine, false);
  }
}
