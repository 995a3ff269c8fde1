/** Dashed strokes: traced pieces in, a spine for each dash out to the widener. Distances are true arc lengths. */
import type { Cubic } from './cubic.js';
import { Pen } from './pen.js';
import { Link, Spine } from './spine.js';
import { StrokeStyle } from './stroke-style.js';
import { Stroker } from './stroker.js';

export class Dasher extends Stroker {
  /** The length of the whole pattern. */
  period = 0;

  private style = new StrokeStyle();
  /** The entry of the pattern in force, a dash if even and a gap if odd, and how much of it is left. */
  private entry = 0;
  private left = 0;

  /** A dash at the very start of the subpath waits here, in case the subpath closes and the last dash joins it. */
  private opening = new Spine();
  /** Whether the subpath has had any piece, and whether the pen has been down all along it. */
  private started = false;
  private unbroken = true;

  private readonly cutFrom = new Pen();
  private readonly cutTo = new Pen();
  /** Where the last link ended, with the tangent that arrived there. */
  private readonly arrival = new Pen();

  override begin(style: StrokeStyle): void {
    super.begin(style);
    this.style = style;
    this.period = 0;
    for (const length of style.dashes) this.period += length;
    this.seek(style.dashPhase);
    this.beginSubpath();
  }

  /** The caps that this leaves on a broken dash are out of view too. */
  override hidden(piece: Cubic): void {
    this.liftPen();
    let position = this.style.dashes[this.entry] - this.left;
    for (let i = 0; i < this.entry; i++) position += this.style.dashes[i];
    this.seek(position + (piece.length(0, 1) % this.period));
    piece.placeAtEnd(this.arrival);
    this.started = true;
  }

  override endSubpath(closed: boolean, coords: Float64Array, at: number): void {
    const { spine, opening, widener } = this;
    if (!this.started && this.entry % 2 === 0) this.dot(coords, at);
    if (closed && spine.count > 0 && opening.count > 0) spine.append(opening);
    else widener.widen(opening, false);
    widener.widen(spine, closed && this.unbroken);
    this.beginSubpath();
    if (this.style.dashPhaseReset) this.seek(this.style.dashPhase);
  }

  /** An entry that ends just where the link does is left for the next link to finish. */
  protected override follow(piece: Cubic, chord: number): void {
    const { chords, from, to, cutFrom, cutTo } = this;
    const { dashes } = this.style;
    const start = chord === 0 ? 0 : chords.parameter(chord - 1);
    const end = chord === 0 ? 1 : chords.parameter(chord);
    const length = chord === 0 ? Math.sqrt((to.x - from.x) ** 2 + (to.y - from.y) ** 2) : piece.length(start, end);

    cutFrom.copy(from);
    cutTo.copy(from);
    let done = 0;
    while (done + this.left < length) {
      done += this.left;
      if (chord === 0) cutTo.moveTo(from.x + done * from.tx, from.y + done * from.ty);
      else if (this.left > 0) piece.place(piece.parameterAt(done, start, end, length), cutTo);
      if (this.entry % 2 === 0) this.finishDash(chord, done === 0);
      else if (done > 0 || this.started) this.liftPen();
      cutFrom.copy(cutTo);
      this.entry = (this.entry + 1) % dashes.length;
      this.left = dashes[this.entry];
    }
    this.left = Math.max(0, done + this.left - length);
    if (this.entry % 2 === 0) this.link(cutFrom, to, chord);
    else this.unbroken = false;
    this.arrival.copy(to);
    this.started = true;
  }

  private beginSubpath(): void {
    this.opening.count = 0;
    this.started = false;
    this.unbroken = true;
  }

  private finishDash(chord: number, atVertex: boolean): void {
    const { arrival, cutFrom, cutTo, spine } = this;
    if (this.left > 0) {
      this.link(cutFrom, cutTo, chord);
    } else if (this.style.dashes[this.entry] === 0 && this.widener.drawsDots) {
      // A dash of no length on a vertex has a cap for each tangent, and the join between them.
      if (atVertex && this.started) spine.add(arrival, arrival, Link.Straight);
      spine.add(cutTo, cutTo, Link.Straight);
    }
    if (this.started || spine.count > 0) this.liftPen();
  }

  private liftPen(): void {
    const { spine } = this;
    if (this.unbroken) {
      this.spine = this.opening;
      this.opening = spine;
      this.unbroken = false;
    } else {
      this.widener.widen(spine, false);
    }
  }

  /** Goes to a position in the pattern. A dash of no length right there still lies ahead. */
  private seek(position: number): void {
    const { dashes } = this.style;
    let into = position % this.period;
    if (into < 0) into += this.period;
    let entry = 0;
    while (into > 0 && into >= dashes[entry]) {
      into -= dashes[entry];
      entry = (entry + 1) % dashes.length;
    }
    this.entry = entry;
    this.left = dashes[entry] - into;
  }
}
