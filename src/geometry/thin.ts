/** Thinning: drops the vertices that a dense run of lines can do without, in linear time. */
import { ARRIVE, LEAVE, LINK, Link, type Spine, STRIDE, X, Y } from './spine.js';

/** How many vertices in a row may fail as the end of a line before the search for a longer one stops. */
const MAX_MISSES = 4;

/**
 * Replaces runs of straight links by single links within `tolerance` of them, and says whether it found any.
 * The first and last `spared` links stay as they are.
 */
export function thin(spine: Spine, tolerance: number, spared: number): boolean {
  const { vertices } = spine;
  const last = (spine.count - 1) * STRIDE;
  let kept = 0;
  for (let from = 0; from < last;) {
    const to = from < spared * STRIDE ? from + STRIDE : farthestEnd(vertices, from, last - spared * STRIDE, tolerance);
    const next = kept + STRIDE;
    if (next !== to) for (let i = 0; i < STRIDE; i++) vertices[next + i] = vertices[to + i];
    if (to !== from + STRIDE) {
      const dx = vertices[next + X] - vertices[kept + X],
        dy = vertices[next + Y] - vertices[kept + Y];
      const length = Math.sqrt(dx * dx + dy * dy);
      vertices[kept + LEAVE] = vertices[next + ARRIVE] = dx / length;
      vertices[kept + LEAVE + 1] = vertices[next + ARRIVE + 1] = dy / length;
    }
    kept = next;
    from = to;
  }
  spine.count = kept / STRIDE + 1;
  return kept < last;
}

/** Each vertex passed narrows the wedge of directions in which a line from `from` would come close enough to it. */
function farthestEnd(vertices: Float64Array, from: number, last: number, tolerance: number): number {
  const toleranceSquared = tolerance * tolerance;
  let best = from + STRIDE;
  // The wedge's two sides. While they are zero, every direction is inside it.
  let leftX = 0,
    leftY = 0,
    rightX = 0,
    rightY = 0;
  let farthestSquared = 0;
  for (let at = best; at <= last && at <= best + MAX_MISSES * STRIDE; at += STRIDE) {
    const link = vertices[at - STRIDE + LINK];
    if (link !== Link.Straight) break;
    const dx = vertices[at + X] - vertices[from + X],
      dy = vertices[at + Y] - vertices[from + Y];
    const squared = dx * dx + dy * dy;
    if (squared > farthestSquared && rightX * dy >= rightY * dx && dx * leftY >= dy * leftX) best = at;
    if (squared <= toleranceSquared) continue;

    farthestSquared = Math.max(farthestSquared, squared);
    const along = Math.sqrt(squared - toleranceSquared);
    const newLeftX = dx * along - dy * tolerance,
      newLeftY = dy * along + dx * tolerance;
    const newRightX = dx * along + dy * tolerance,
      newRightY = dy * along - dx * tolerance;
    if (rightX * newLeftY < rightY * newLeftX || newRightX * leftY < newRightY * leftX) break;
    if (newLeftX * leftY >= newLeftY * leftX) {
      leftX = newLeftX;
      leftY = newLeftY;
    }
    if (rightX * newRightY >= rightY * newRightX) {
      rightX = newRightX;
      rightY = newRightY;
    }
  }
  return best;
}
