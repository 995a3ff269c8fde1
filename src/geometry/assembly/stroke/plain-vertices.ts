// At most vertices, each side of a stroke needs just one point: the tip of a miter. They are found here, for both sides at
// once and without a branch, since no processor can guess which way a path turns next.
import { cross, dot, minus, plus, Point, squared, times } from '../points';
import { nib } from './nib';
import { Link, spine, Vertex } from './spine';

/** Sets every vertex's `isPlain` and `toTip`. The ends of an open spine have caps instead. */
export function markPlainVertices(closed: bool): void {
  const first = spine.first,
    last = spine.last;
  const radius = nib.radius,
    slightDepth = nib.tolerance / 4;
  const leastForAnyTip = nib.leastForAnyTip,
    leastForLineTip = nib.leastForLineTip;
  let roomIn = closed ? roomAlong(last.at, last.leaving, first.at, first.arriving, radius) : -1;
  let linkIn = last.link;
  let at = first.at,
    a = first.arriving;
  for (let vertex = first; ; vertex = vertex.next) {
    const after = select<Vertex>(first, vertex.next, vertex == last);
    const b = vertex.leaving,
      linkOut = vertex.link;
    const nextAt = after.at,
      nextA = after.arriving;
    const roomOut = roomAlong(at, b, nextAt, nextA, radius);
    const sum = plus(a, b);
    const sumSquared = squared(sum);
    const halfCosSquared = sumSquared / 4,
      scale = 2 / sumSquared;
    vertex.toTip = times(nib.across(sum), scale);

    // The inner side takes the tip if both links have room for it, and the outer side if it will do for the join.
    const depth = radius * abs(cross(a, b));
    const hasRoom = i32(max(depth, depth * scale) < min(roomIn, roomOut));
    const joinsLines = i32((linkIn | linkOut) == Link.Straight) & i32(halfCosSquared >= leastForLineTip);
    const isSlight = i32(depth < slightDepth) & i32(halfCosSquared >= max(leastForAnyTip, 0.5));
    vertex.isPlain = (hasRoom & (joinsLines | isSlight)) != 0;
    if (vertex == last) break;
    roomIn = roomOut;
    linkIn = linkOut;
    at = nextAt;
    a = nextA;
  }
  if (!closed) last.isPlain = false;
}

/** At least how far both ends of the pen advance along a link. It is negative where one may fold back. */
function roomAlong(from: Point, leaving: Point, to: Point, arriving: Point, radius: f64): f64 {
  const link = minus(to, from);
  return min(dot(link, leaving), dot(link, arriving)) - radius * abs(cross(leaving, arriving));
}
