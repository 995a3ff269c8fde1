// A gradient's line or circles in; out, its function in paint space, as a `GradientRecord` has it.
import { PaintType } from '../../kernels/shared/modes.js';
import type { GradientRecord } from '../generated/layouts.js';
import type { Paint } from './paint.js';

/** A focus on the circle itself would divide by zero; section 9.3.2 allows moving it inwards. */
const FARTHEST_FOCUS = 0.999;
/** Circles this near to touching do touch. Otherwise a rounding error would decide which of two roots shows. */
const TOUCHING = 2 ** -11;

export function describeGradient(out: GradientRecord, paint: Paint): void {
  out.tPerX = out.tPerY = out.uPerX = out.uPerY = out.vPerX = out.vPerY = out.u0 = out.v0 = out.length = out.cone = 0;
  out.t0 = 1;
  out.radial = Number(paint.type === PaintType.RadialGradient);
  if (paint.type === PaintType.RadialGradient) describeRadial(out, paint);
  else describeLinear(out, paint.linear);
}

/** For forms that have been described by the way from that point. */
function moveOrigin(out: GradientRecord, x: number, y: number): void {
  out.t0 -= out.tPerX * x + out.tPerY * y;
  out.u0 -= out.uPerX * x + out.uPerY * y;
  out.v0 -= out.vPerX * x + out.vPerY * y;
}

function describeLinear(out: GradientRecord, line: readonly number[]): void {
  const dx = line[2] - line[0];
  const dy = line[3] - line[1];
  const lengthSquared = dx * dx + dy * dy;
  if (lengthSquared === 0) return;
  out.tPerX = dx / lengthSquared;
  out.tPerY = dy / lengthSquared;
  out.t0 = 0;
  out.length = Math.sqrt(lengthSquared);
  moveOrigin(out, line[0], line[1]);
}

/** With axes along and across the line from the centre to the focus, section 9.3.2's root is a plain length. */
function describeRadial(out: GradientRecord, { radial: circle, focalRadius }: Paint): void {
  const firstRadius = Math.max(0, focalRadius);
  const growth = Math.max(0, circle[4]) - firstRadius;
  const offsetX = circle[2] - circle[0];
  const offsetY = circle[3] - circle[1];
  const distance = Math.sqrt(offsetX * offsetX + offsetY * offsetY);
  if (focalRadius >= 0 && distance >= FARTHEST_FOCUS * growth) {
    describeCone(out, circle, firstRadius, growth, distance);
    return;
  }
  if (growth <= 0) return;
  const alongX = distance > 0 ? offsetX / distance : 1;
  const alongY = distance > 0 ? offsetY / distance : 0;
  const focus = Math.min(distance, FARTHEST_FOCUS * growth);
  const scale = 1 / (growth * growth - focus * focus);
  const across = Math.sqrt(scale);
  out.tPerX = focus * scale * alongX;
  out.tPerY = focus * scale * alongY;
  out.t0 = -firstRadius * growth * scale;
  out.uPerX = growth * scale * alongX;
  out.uPerY = growth * scale * alongY;
  out.u0 = -firstRadius * focus * scale;
  out.vPerX = -across * alongY;
  out.vPerY = across * alongX;
  out.length = growth + focus;
  moveOrigin(out, circle[0] + focus * alongX, circle[1] + focus * alongY);
}

/**
 * A gradient between two circles, of which the first does not lie inside the second. (u, v) is the way from the focus, and
 * t is for `twoCircleOffset`. Lengths are scaled to about 1, so that their fourth powers fit a float.
 */
function describeCone(
  out: GradientRecord,
  circle: readonly number[],
  firstRadius: number,
  growth: number,
  distance: number,
): void {
  const [centreX, centreY, focusX, focusY] = circle;
  const unit = 1 / (Math.max(distance, Math.abs(growth)) || 1);
  out.tPerX = (centreX - focusX) * unit * unit;
  out.tPerY = (centreY - focusY) * unit * unit;
  out.t0 = firstRadius * growth * unit * unit;
  out.uPerX = out.vPerY = unit;
  moveOrigin(out, focusX, focusY);
  const difference = (growth * unit) ** 2 - (distance * unit) ** 2;
  out.cone = 1;
  out.firstRadius = firstRadius * unit;
  out.growth = growth * unit;
  out.curvature = Math.abs(difference) < TOUCHING ? 0 : difference;
}
