// Distances along the piece in hand, by adaptive quadrature.
import { lengthOf } from '../points';
import { piece } from './cubic';

/** Lengths are good to this share of the curve's size. */
const LENGTH_ERROR = 1e-11;
const MAX_NEWTON_STEPS = 40;

/** The arc length between two parameters. */
export function lengthBetween(from: f64, to: f64): f64 {
  return refineLength(from, to, roughLength(from, to), LENGTH_ERROR * piece.size);
}

/**
 * The parameter at `distance` along the part from `from` to `to`, whose whole length is `length`.
 * @outOfLine
 */
export function parameterAt(distance: f64, from: f64, to: f64, length: f64): f64 {
  const allowed = 16 * LENGTH_ERROR * piece.size;
  let low = from,
    high = to;
  let t = from + ((to - from) * distance) / length;
  for (let step = 0; step < MAX_NEWTON_STEPS; step++) {
    const excess = lengthBetween(from, t) - distance;
    if (abs(excess) <= allowed) break;
    if (excess > 0) high = t;
    else low = t;
    t -= excess / speed(t);
    if (!(t > low && t < high)) t = (low + high) / 2;
  }
  return t;
}

/** @outOfLine */
function refineLength(from: f64, to: f64, whole: f64, allowed: f64): f64 {
  const middle = (from + to) / 2;
  const first = roughLength(from, middle);
  const second = roughLength(middle, to);
  if (!(abs(first + second - whole) > allowed)) return first + second;
  return refineLength(from, middle, first, allowed) + refineLength(middle, to, second, allowed);
}

/**
 * Five-point Gauss-Legendre quadrature.
 * @outOfLine
 */
function roughLength(from: f64, to: f64): f64 {
  const middle = (from + to) / 2,
    span = to - from;
  const near = 0.26923465505284155 * span,
    far = 0.453089922969332 * span;
  const nearSpeeds = speed(middle - near) + speed(middle + near);
  const farSpeeds = speed(middle - far) + speed(middle + far);
  return (
    span * (0.28444444444444444 * speed(middle) + 0.23931433524968324 * nearSpeeds + 0.11846344252809454 * farSpeeds)
  );
}

function speed(t: f64): f64 {
  return lengthOf(piece.velocity(t));
}
