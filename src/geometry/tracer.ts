/** Tracing: an outline in, its subpaths out as lines and cubics of a manageable size, each marked if out of view. */
import { Arc } from './arc.js';
import { Box } from './box.js';
import { MAX_POINTS, TooComplex } from './capacity.js';
import { Cubic } from './cubic.js';
import { type Outline, Verb, VERB_COORDS } from './outline.js';

/** Receives pieces end to end, none of them a single point. It may change a piece, but not keep it. */
export interface Follower {
  line(piece: Cubic): void;
  /** `continues` is false for the first piece of a segment. */
  curve(piece: Cubic, continues: boolean): void;
  /** A piece that lies wholly to one side of the view. */
  hidden(piece: Cubic): void;
  /** Ends a subpath that had more than a move, at `coords[at]`. It had no pieces if it was a single point. */
  endSubpath(closed: boolean, coords: Float64Array, at: number): void;
}

/** The cubics that stand in for an arc add this share of the tolerance to its error. */
const ARC_SHARE = 1 / 64;
/** A curve that bends by more tolerances than this, for about fifty chords, is halved. */
const MAX_BEND = 4096;
/** A piece smaller than this share of its coordinates is lost in rounding. */
const PRECISION = 2 ** -48;

export class Tracer {
  tolerance = 0;
  /** Pieces outside this box are hidden. */
  view: Box | undefined = undefined;
  /** Pieces larger than this are halved, so that more of them can be hidden. */
  largest = Infinity;
  /** Whether lines that need no halving are worth hiding. */
  hidesLines = false;

  private readonly arc = new Arc();
  private readonly hull = new Box();
  /** One piece for each level of halving. */
  private readonly pieces = [new Cubic()];

  trace({ verbs, verbCount, coords }: Outline, follower: Follower): void {
    const piece = this.pieces[0];
    let open = false;
    for (let i = 0, at = -2; i < verbCount; at += VERB_COORDS[verbs[i++]]) {
      const verb = verbs[i];
      if (verb === Verb.Move) {
        if (open) follower.endSubpath(false, coords, at);
      } else if (verb === Verb.Line || verb === Verb.Close) {
        piece.setLine(coords, at);
        this.traceLine(follower);
        if (verb === Verb.Close) follower.endSubpath(true, coords, at);
      } else if (verb === Verb.Arc) {
        this.traceArc(coords, at, follower);
      } else {
        if (verb === Verb.Quad) piece.setQuad(coords, at);
        else piece.setCubic(coords, at);
        this.tracePiece(0, false, false, follower);
      }
      open = verb !== Verb.Move && verb !== Verb.Close;
      if (open && i === verbCount - 1) follower.endSubpath(false, coords, at + VERB_COORDS[verb]);
    }
  }

  private traceLine(follower: Follower): void {
    const piece = this.pieces[0];
    const size = Math.abs(piece.x3 - piece.x0) + Math.abs(piece.y3 - piece.y0);
    if (size > this.largest || this.hidesLines) this.tracePiece(0, true, false, follower);
    else if (size > 0) follower.line(piece);
  }

  private traceArc(coords: Float64Array, at: number, follower: Follower): void {
    const { arc } = this;
    const piece = this.pieces[0];
    if (!arc.solve(coords, at)) {
      piece.setLine(coords, at, at + VERB_COORDS[Verb.Arc]);
      this.traceLine(follower);
      return;
    }
    const { tolerance } = this;
    const count = arc.approximate(tolerance * ARC_SHARE);
    for (let i = 0; i < count; i++) {
      piece.setCubic(arc.points, 6 * i);
      this.tracePiece(0, false, i > 0, follower);
    }
  }

  /** Where a piece is halved depends neither on the view nor on its direction, and so nor do its chords. */
  private tracePiece(level: number, straight: boolean, continues: boolean, follower: Follower): void {
    const piece = this.pieces[level];
    while (!piece.isPoint()) {
      if (this.isHidden(piece)) {
        follower.hidden(piece);
        return;
      }
      if (!this.needsHalving(piece, straight)) {
        if (straight) follower.line(piece);
        else follower.curve(piece, continues);
        return;
      }
      if (level + 1 === this.pieces.length) this.pieces.push(new Cubic());
      piece.halve(this.pieces[level + 1]);
      this.tracePiece(level + 1, straight, continues, follower);
      continues = true;
    }
  }

  private isHidden(piece: Cubic): boolean {
    if (this.view === undefined) return false;
    piece.hull(this.hull);
    return !this.view.meets(this.hull);
  }

  private needsHalving(piece: Cubic, straight: boolean): boolean {
    const size = piece.size();
    // A curve bends by no more than its size, which settles nearly every case.
    if (size <= this.largest && size <= MAX_BEND * this.tolerance) return false;

    const bend = straight ? 0 : piece.bend();
    const allInView = this.view === undefined || this.view.contains(this.hull);
    if (allInView && Math.sqrt(bend / this.tolerance) > 4 * MAX_POINTS) throw new TooComplex();
    const noise =
      PRECISION * Math.max(Math.abs(piece.x0) + Math.abs(piece.y0), Math.abs(piece.x3) + Math.abs(piece.y3));
    return size > Math.max(this.largest, noise) || bend > Math.max(MAX_BEND * this.tolerance, noise);
  }
}
