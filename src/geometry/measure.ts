/** Measurement: an outline in, its lengths and the points along it out (specification 8.6.10 and 8.6.11). */
import { Arc } from './arc.js';
import { Cubic } from './cubic.js';
import { IMPLIED, type Outline, Verb, VERB_COORDS } from './outline.js';
import { Pen } from './pen.js';

/** The cubics that stand in for an arc stray by this share of its radius, which float32 cannot show. */
const ARC_ERROR = 1e-8;
/** Points fall short by this share of a curve's size, more than lengths err, so a cusp has its incoming tangent. */
const SHORTFALL = 4e-10;

const arc = new Arc();

/** A table of a path's pieces, so that a length is a subtraction and a point is a binary search. */
export class Measure {
  /** Every segment has at least one. A move is a single point. */
  private readonly pieces: Cubic[] = [];
  /** The distance to the start of each piece, and to the end of the last. */
  private readonly distances = [0];
  /** The first piece of each segment, and the count of pieces. */
  private readonly firstPieces: number[] = [];
  private readonly isMove: boolean[] = [];

  constructor({ verbs, sources, verbCount, coords }: Outline) {
    for (let i = 0, at = -2; i < verbCount; at += VERB_COORDS[verbs[i++]]) {
      if (sources[i] === IMPLIED) continue;
      this.firstPieces.push(this.pieces.length);
      this.isMove.push(verbs[i] === Verb.Move);
      this.addSegment(verbs[i], coords, at);
    }
    this.firstPieces.push(this.pieces.length);
  }

  /** The length of the segments from `start` up to `end`. */
  length(start: number, end: number): number {
    return this.distances[this.firstPieces[end]] - this.distances[this.firstPieces[start]];
  }

  /**
   * The pen at `distance` along the segments from `start` up to `end`. At a corner or a gap it is the incoming one.
   * Moves alone have no point to be on, and give the origin, as in the reference implementation.
   */
  penAt(start: number, end: number, distance: number): Pen {
    const { pieces, distances, firstPieces, isMove } = this;
    const pen = new Pen();
    while (start < end && isMove[start]) start++;
    while (start < end && isMove[end - 1]) end--;
    if (start === end) return pen;

    const first = firstPieces[start];
    const last = firstPieces[end] - 1;
    const length = this.length(start, end);
    if (length === 0 || distance <= 0) {
      // The tangent is that of the first piece that has one.
      let facing = first;
      while (facing < last && pieces[facing].isPoint()) facing++;
      pieces[facing].placeAtStart(pen);
      pen.moveTo(pieces[first].x0, pieces[first].y0);
    } else if (distance >= Math.min(length, Math.fround(length))) {
      pieces[this.pieceAt(distances[last + 1], first, last)].placeAtEnd(pen);
      pen.moveTo(pieces[last].x3, pieces[last].y3);
    } else {
      const index = this.pieceAt(distances[first] + distance, first, last);
      const along = distance - (distances[index] - distances[first]);
      placeAlong(pieces[index], along, distances[index + 1] - distances[index], pen);
    }
    return pen;
  }

  /** The earliest piece from `first` to `last` that reaches `distance`. */
  private pieceAt(distance: number, first: number, last: number): number {
    while (first < last) {
      const middle = (first + last) >>> 1;
      if (this.distances[middle + 1] >= distance) last = middle;
      else first = middle + 1;
    }
    return first;
  }

  private addSegment(verb: number, coords: Float64Array, at: number): void {
    if (verb === Verb.Arc && arc.solve(coords, at)) {
      const count = arc.approximate(ARC_ERROR * arc.radius);
      for (let i = 0; i < count; i++) this.addSegment(Verb.Cubic, arc.points, 6 * i);
      return;
    }
    const piece = new Cubic();
    const end = at + VERB_COORDS[verb];
    if (verb === Verb.Quad) piece.setQuad(coords, at);
    else if (verb === Verb.Cubic) piece.setCubic(coords, at);
    else piece.setLine(coords, verb === Verb.Move ? end : at, end);
    const length = piece.isLine()
      ? Math.sqrt((piece.x3 - piece.x0) ** 2 + (piece.y3 - piece.y0) ** 2)
      : piece.length(0, 1);
    this.distances.push(this.distances[this.pieces.length] + length);
    this.pieces.push(piece);
  }
}

function placeAlong(piece: Cubic, distance: number, length: number, pen: Pen): void {
  if (distance >= length) {
    piece.placeAtEnd(pen);
    return;
  }
  piece.placeAtStart(pen);
  if (piece.isLine()) pen.moveTo(pen.x + distance * pen.tx, pen.y + distance * pen.ty);
  else piece.place(piece.parameterAt(Math.max(0, distance - SHORTFALL * piece.size()), 0, 1, length), pen);
}
