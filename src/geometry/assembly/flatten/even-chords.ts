// Straddling chords at even steps of the parameter. They suit quadratics, arcs and most small curves.
import { piece } from '../curves/cubic';
import { curve } from '../curves/polynomial';
import { along, cross, minus, plus, squared } from '../points';
import { polygons } from '../polygons';
import { END_SHORTFALL, MOST_CHORDS } from './straddle';

/** Even steps are taken unless spacing them would save a chord on a curve that bent this much more. */
const EVEN_ALLOWANCE = 1.15;

/**
 * Adds the points between the ends of the piece in hand, from the last if `backwards`, or gives false if it does not suit.
 * Steps of h stray by at most h² / 16 of the second derivative, so they need no measuring.
 */
export function addEvenChords(tolerance: f64, backwards: bool): bool {
  const first = piece.firstBend,
    last = piece.lastBend;
  const bendPerStep = (8.0 / 3) * tolerance;
  const steps = sqrt(sqrt(max(squared(first), squared(last))) * (1 / bendPerStep));
  const count = max(2, <i32>min(ceil(steps + 2 * END_SHORTFALL), MOST_CHORDS));
  // Only the part of the bend that is across the chord needs steps.
  const chord = minus(piece.p3, piece.p0);
  const across = (EVEN_ALLOWANCE / 2) * cross(chord, plus(first, last));
  const fewer = <f64>count - 1 - 2 * END_SHORTFALL;
  const allowed = fewer * fewer * bendPerStep;
  if (count > 2 && (count == MOST_CHORDS || across * across <= allowed * allowed * squared(chord))) return false;

  curve.set(piece);
  const step = 1 / (<f64>count - 2 * END_SHORTFALL);
  for (let i = 1; i < count; i++) {
    const t = (<f64>select(count - i, i, backwards) - END_SHORTFALL) * step;
    polygons.add(plus(piece.p0, along(curve.offset(t), curve.bend(t), (-step * step) / 8)));
  }
  return true;
}
