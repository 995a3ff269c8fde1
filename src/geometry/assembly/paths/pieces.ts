// What measuring needs: an outline as cubics with their lengths, and the pen at a distance along one of them.
import { addressOf, Buffer } from '../buffer';
import { arc, arcCubic } from '../curves/arc';
import { lengthBetween, parameterAt } from '../curves/arc-length';
import { Cubic, piece } from '../curves/cubic';
import { Pen } from '../curves/pen';
import { PieceRecord } from '../layouts/records';
import { along, lengthOf, minus, pointAt } from '../points';
import { bytesOfVerb, outline, Verb } from './outline';

/** The cubics that stand in for an arc stray by this share of its radius, which float32 cannot show. */
const ARC_ERROR = 1e-8;
/** Points fall short by this share of a curve's size, more than lengths err, so a cusp has its incoming tangent. */
const SHORTFALL = 4e-10;
const RECORD_BYTES = (offsetof<PieceRecord>() + 15) & ~15;

export const pieces = changetype<Buffer>(memory.data(offsetof<Buffer>(), 16));
const placedPen = changetype<Pen>(memory.data(offsetof<Pen>(), 16));

/** Returns `PieceRecord`s. Every segment has at least one, and a move is a single point. */
export function cutIntoPieces(): Buffer {
  pieces.clear();
  for (let next = outline.start, at = outline.points; next < outline.verbsEnd; at += bytesOfVerb(load<u8>(next++))) {
    const verb = <Verb>load<u8>(next);
    if (verb == Verb.ImpliedMove) continue;
    if (verb == Verb.Arc && arc.solve(at)) {
      for (let i = 0, count = arc.approximate(ARC_ERROR * arc.radius); i < count; i++) {
        piece.read(arcCubic(i));
        addPiece(i == 0, false);
      }
      continue;
    }
    const to = pointAt(at + bytesOfVerb(verb), 0);
    if (verb == Verb.Quad) piece.readQuad(at);
    else if (verb == Verb.Cubic) piece.read(at);
    else piece.setLine(verb == Verb.Move ? to : pointAt(at, 0), to);
    addPiece(true, verb == Verb.Move);
  }
  return pieces;
}

/** @outOfLine */
function addPiece(opensSegment: bool, isMove: bool): void {
  const record = changetype<PieceRecord>(pieces.take(RECORD_BYTES));
  changetype<Cubic>(record).read(addressOf(piece));
  record.length = piece.isLine ? lengthOf(minus(piece.p3, piece.p0)) : lengthBetween(0, 1);
  record.opensSegment = opensSegment;
  record.isMove = isMove;
}

/** The pen on the piece in hand, whose length is `length`. A single point has the tangent (1, 0). */
export function placeAlongPiece(distance: f64, length: f64): Pen {
  placedPen.tangent = f64x2(1, 0);
  if (distance >= length) {
    piece.placeAtEnd(placedPen);
    return placedPen;
  }
  piece.placeAtStart(placedPen);
  if (piece.isLine) placedPen.at = along(placedPen.at, placedPen.tangent, distance);
  else if (distance > 0) piece.place(parameterAt(max(0, distance - SHORTFALL * piece.size), 0, 1, length), placedPen);
  return placedPen;
}
