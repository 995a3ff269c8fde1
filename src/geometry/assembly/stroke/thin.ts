// Thinning: drops the vertices that a dense run of lines can do without, in linear time.
import { addressOf } from '../buffer';
import { both, cross, either, minus, normalised, plus, rightOf, squared, times } from '../points';
import { Link, spine, Vertex, VERTEX_BYTES } from './spine';

/** How many vertices in a row may fail as the end of a line before the search for a longer one stops. */
const MAX_MISSES = 4;

/**
 * Replaces the spine's runs of straight links by single links within `tolerance` of them, and says whether it found any.
 * With `sparesEnds`, the first and last links stay as they are.
 * @outOfLine
 */
export function thin(tolerance: f64, sparesEnds: bool): bool {
  const last = spine.last;
  const lastEnd = sparesEnds ? last.previous : last;
  let kept = sparesEnds ? spine.first.next : spine.first;
  for (let from = kept; from != last;) {
    const to = from.next == last || turnsSharply(from, tolerance) ? from.next : farthestEnd(from, lastEnd, tolerance);
    const next = kept.next;
    if (next != to) next.copy(to);
    if (to != from.next) {
      const step = minus(next.at, kept.at);
      kept.leaving = next.arriving = normalised(step);
    }
    kept = next;
    from = to;
  }
  spine.last = kept;
  return kept != last;
}

/** A quick test of whether no line from `from` can come close enough to both of the next two vertices. */
function turnsSharply(from: Vertex, tolerance: f64): bool {
  const first = minus(from.next.at, from.at),
    second = minus(from.next.next.at, from.at);
  const area = cross(first, second);
  return area * area > 2 * tolerance * tolerance * (squared(first) + squared(second));
}

/** Each vertex passed narrows the wedge of directions in which a line from `from` would come close enough to it. */
function farthestEnd(from: Vertex, last: Vertex, tolerance: f64): Vertex {
  const toleranceSquared = tolerance * tolerance;
  const origin = from.at;
  let best = from.next;
  // The wedge's two sides. While they are zero, every direction is inside it.
  let left = both(0),
    right = both(0);
  let farthestSquared: f64 = 0;
  for (
    let at = best;
    addressOf(at) <= min(addressOf(last), addressOf(best) + MAX_MISSES * VERTEX_BYTES);
    at = at.next
  ) {
    if (at.previous.link != Link.Straight) break;
    const step = minus(at.at, origin);
    const stepSquared = squared(step);
    const inWedge = min(cross(right, step), cross(step, left)) >= 0;
    best = select<Vertex>(at, best, i32(stepSquared > farthestSquared) & i32(inWedge));
    if (stepSquared <= toleranceSquared) continue;

    farthestSquared = max(farthestSquared, stepSquared);
    const ahead = times(step, sqrt(stepSquared - toleranceSquared)),
      aside = times(rightOf(step), tolerance);
    const newLeft = minus(ahead, aside),
      newRight = plus(ahead, aside);
    if (min(cross(right, newLeft), cross(newRight, left)) < 0) break;
    left = either(cross(newLeft, left) >= 0, newLeft, left);
    right = either(cross(right, newRight) >= 0, newRight, right);
  }
  return best;
}
