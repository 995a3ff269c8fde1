/** Transformation of a path, segment for segment, so that its coordinates can still be edited (specification 8.6.8). */
import type { Matrix } from './matrix.js';
import { arcSegment, IMPLIED, type Outline, Segment, Verb, VERB_COORDS } from './outline.js';
import { COORDS_PER_SEGMENT, type Segments } from './path-data.js';

/**
 * `outline` has been read from `commands`. Horizontal and vertical lines become general ones. A relative move at the
 * start becomes absolute, since it would otherwise lose the translation.
 */
export function transformSegments(commands: ArrayLike<number>, outline: Outline, matrix: Matrix): Segments {
  const { verbs, sources, verbCount, coords } = outline;
  const { sx, shy, shx, sy, tx, ty } = matrix;
  const result: Segments = { commands: [], values: [] };
  for (let i = 0, at = -2; i < verbCount; at += VERB_COORDS[verbs[i++]]) {
    if (sources[i] === IMPLIED) continue;
    const command = commands[sources[i]];
    const relative = i === 0 ? 0 : command & 1;
    let segment = verbs[i] === Verb.Line ? Segment.Line : command >> 1;
    let pointCoords = COORDS_PER_SEGMENT[segment];
    if (verbs[i] === Verb.Arc) {
      result.values.push(...transformEllipse(coords[at + 2], coords[at + 3], coords[at + 4], matrix));
      const mirrored = sx * sy < shx * shy;
      segment = arcSegment(coords[at + 5] === 1, (coords[at + 6] === 1) !== mirrored);
      pointCoords = 2;
    }
    result.commands.push((segment << 1) | relative);

    // A segment gives the last of its verb's points. A smooth curve's first follows from the others under any transform.
    const end = at + 2 + VERB_COORDS[verbs[i]];
    for (let from = end - pointCoords; from < end; from += 2) {
      const x = relative ? coords[from] - coords[at] : coords[from];
      const y = relative ? coords[from + 1] - coords[at + 1] : coords[from + 1];
      result.values.push(sx * x + shx * y + (relative ? 0 : tx), shy * x + sy * y + (relative ? 0 : ty));
    }
  }
  return result;
}

/** The radii and rotation of a transformed ellipse: the singular values and left rotation of its two axes. */
function transformEllipse(rh: number, rv: number, degrees: number, { sx, shy, shx, sy }: Matrix): number[] {
  const cos = Math.cos((degrees % 360) * (Math.PI / 180));
  const sin = Math.sin((degrees % 360) * (Math.PI / 180));
  const hx = rh * (sx * cos + shx * sin);
  const hy = rh * (shy * cos + sy * sin);
  const vx = rv * (shx * cos - sx * sin);
  const vy = rv * (sy * cos - shy * sin);

  const xx = hx * hx + vx * vx;
  const yy = hy * hy + vy * vy;
  const xy = hx * hy + vx * vy;
  const major = Math.sqrt((xx + yy + Math.hypot(xx - yy, 2 * xy)) / 2);
  // From the area, so that a thin ellipse stays precise and a flat one stays flat.
  const minor = major && (rh * rv * Math.abs(sx * sy - shx * shy)) / major;
  return [major, minor, Math.atan2(2 * xy, xx - yy) * (90 / Math.PI)];
}
