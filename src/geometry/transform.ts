/** Transformation of a path, segment for segment, so that its coordinates can still be edited (specification 8.6.8). */
import type { Matrix } from './matrix.js';
import { arcSegment, Segment } from './outline.js';
import { COORDS_PER_SEGMENT, type PathData, type PathSink } from './path-data.js';

/**
 * `out` may be the path itself. Horizontal and vertical lines become general ones. A relative move at the start becomes
 * absolute, since it would otherwise lose the translation.
 */
export function transformSegments(path: PathData, matrix: Matrix, out: PathSink): void {
  const { segments, segmentCount, coords, scale, bias } = path;
  const { sx, shy, shx, sy, tx, ty } = matrix;
  // The subpath's start and the last point, which an absolute horizontal or vertical line leaves out.
  let startX = 0,
    startY = 0,
    lastX = 0,
    lastY = 0;
  for (let i = 0, at = 0; i < segmentCount; i++) {
    let segment = segments[i] >> 1;
    const relative = i === 0 && segment === Segment.Move ? 0 : segments[i] & 1;
    const end = at + COORDS_PER_SEGMENT[segment];
    const hasX = segment !== Segment.VerticalLine;
    const hasY = segment !== Segment.HorizontalLine;
    if (!hasX || !hasY) {
      segment = Segment.Line;
    } else if (segment >= Segment.SmallAnticlockwiseArc) {
      const rh = Math.abs(coords[at++] * scale + bias);
      const rv = Math.abs(coords[at++] * scale + bias);
      addEllipse(rh, rv, coords[at++] * scale + bias, matrix, out);
      const mirrored = sx * sy < shx * shy;
      segment = arcSegment(segment >= Segment.LargeAnticlockwiseArc, (segment % 2 === 1) !== mirrored);
    }
    out.addCommand((segment << 1) | relative);

    let x = relative ? 0 : lastX;
    let y = relative ? 0 : lastY;
    while (at < end) {
      if (hasX) x = coords[at++] * scale + bias;
      if (hasY) y = coords[at++] * scale + bias;
      out.addValue(sx * x + shx * y + (relative ? 0 : tx));
      out.addValue(shy * x + sy * y + (relative ? 0 : ty));
    }
    lastX = segment === Segment.Close ? startX : relative ? lastX + x : x;
    lastY = segment === Segment.Close ? startY : relative ? lastY + y : y;
    if (segment === Segment.Move) {
      startX = lastX;
      startY = lastY;
    }
  }
}

/** Adds the radii and rotation of a transformed ellipse: the singular values and left rotation of its two axes. */
function addEllipse(rh: number, rv: number, degrees: number, { sx, shy, shx, sy }: Matrix, out: PathSink): void {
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
  out.addValue(major);
  // From the area, so that a thin ellipse stays precise and a flat one stays flat.
  out.addValue(major && (rh * rv * Math.abs(sx * sy - shx * shy)) / major);
  out.addValue(Math.atan2(2 * xy, xx - yy) * (90 / Math.PI));
}
