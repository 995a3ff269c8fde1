// Measurement: a path in, its lengths and the points along it out (specification 8.6.10 and 8.6.11).
import { BufferRecord, PenRecord, PieceRecord } from './generated/layouts.js';
import { type AnyPath, geometryModule } from './module.js';

/** A point on a path, and the unit tangent there. */
export interface Pen {
  readonly x: number;
  readonly y: number;
  readonly tx: number;
  readonly ty: number;
}

const PIECE_DOUBLES = PieceRecord.BYTES / 8;
const CUBIC_DOUBLES = 8;

/** A table of a path's pieces, so that a length is a subtraction and a point is a binary search. */
export class Measure {
  /** A copy of their records. Every segment has at least one piece, and a move is a single point. */
  private readonly records: Float64Array;
  private readonly lengths: number[] = [];
  /** The distance to the start of each piece, and to the end of the last. */
  private readonly distances = [0];
  /** The first piece of each segment, and the count of pieces. */
  private readonly firstPieces: number[] = [];
  private readonly isMove: boolean[] = [];

  constructor(path: AnyPath) {
    const { lengths, distances, firstPieces, isMove } = this;
    const module = geometryModule();
    module.readOutline(path);
    const { start, end } = new BufferRecord(module.memory, module.calls.cutIntoPieces());
    this.records = module.memory.f64.slice(start >>> 3, end >>> 3);
    for (
      const piece = new PieceRecord(module.memory, start);
      piece.address < end;
      piece.at(piece.address + PieceRecord.BYTES)
    ) {
      if (piece.opensSegment) {
        firstPieces.push(lengths.length);
        isMove.push(piece.isMove !== 0);
      }
      distances.push(distances[lengths.length] + piece.length);
      lengths.push(piece.length);
    }
    firstPieces.push(lengths.length);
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
    const { lengths, distances, firstPieces, isMove } = this;
    while (start < end && isMove[start]) start++;
    while (start < end && isMove[end - 1]) end--;
    if (start === end) return { x: 0, y: 0, tx: 1, ty: 0 };

    const first = firstPieces[start];
    const last = firstPieces[end] - 1;
    const length = this.length(start, end);
    if (length === 0 || distance <= 0) {
      // The tangent is that of the first piece that has one.
      let facing = first;
      while (facing < last && lengths[facing] === 0) facing++;
      return turnedLike(this.penOn(first, 0), this.penOn(facing, 0));
    }
    if (distance >= Math.min(length, Math.fround(length))) {
      return turnedLike(
        this.penOn(last, Infinity),
        this.penOn(this.pieceAt(distances[last + 1], first, last), Infinity),
      );
    }
    const piece = this.pieceAt(distances[first] + distance, first, last);
    const along = distance - (distances[piece] - distances[first]);
    return this.penOn(piece, along < distances[piece + 1] - distances[piece] ? along : Infinity);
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

  private penOn(piece: number, distance: number): Pen {
    const { calls, memory, piece: inHand } = geometryModule();
    for (let i = 0; i < CUBIC_DOUBLES; i++) memory.f64[inHand + i] = this.records[piece * PIECE_DOUBLES + i];
    const { x, y, tx, ty } = new PenRecord(memory, calls.placeAlongPiece(distance, this.lengths[piece]));
    return { x, y, tx, ty };
  }
}

function turnedLike({ x, y }: Pen, { tx, ty }: Pen): Pen {
  return { x, y, tx, ty };
}
